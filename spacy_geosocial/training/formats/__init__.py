"""Labelled corpora in the formats that researchers keep them in. `docs/corpora.md` describes each."""

from spacy_geosocial.training.formats.marked import Dropped, Mark, Marked, Options
from spacy_geosocial.training.formats.reading import read_corpus
from spacy_geosocial.training.formats.writing import write_corpus

__all__ = ["Dropped", "Mark", "Marked", "Options", "read_corpus", "write_corpus"]
