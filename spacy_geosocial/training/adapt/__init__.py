"""Improves a pipeline's place recogniser with a few labelled posts. `docs/corpora.md` gives the method."""

from spacy_geosocial.training.adapt.fitting import adapt

__all__ = ["adapt"]
