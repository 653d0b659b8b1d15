"""spaCy's DocBin."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin

from spacy_geosocial.places.spans import LABEL, PLACES
from spacy_geosocial.posts.formats.docbins import read_docs
from spacy_geosocial.posts.writers.docbin import encoders_listed_once
from spacy_geosocial.training.formats.marked import Dropped, Mark, Marked, Options
from spacy_geosocial.training.formats.text_files import opened

_SPANCAT = "sc"  # the group in which spaCy's span categoriser looks by default


def read(path: Path, options: Options, dropped: Dropped) -> Iterator[Marked]:
    def post_of(number: int, doc: Doc) -> Marked:
        if PLACES in doc.spans:
            marks = [Mark(span.start_char, span.end_char, LABEL) for span in doc.spans[PLACES]]
        else:
            spans = doc.ents or doc.spans.get(_SPANCAT, ())
            marks = [Mark(span.start_char, span.end_char, span.label_ or LABEL) for span in spans]
        return Marked(doc.text, marks, where=f"{path}, doc {number}")

    with opened(path) as file:
        yield from read_docs(file, post_of)


def to_bytes(docs: Iterable[Doc]) -> bytes:
    with encoders_listed_once():
        return DocBin(attrs=["ORTH", "ENT_IOB", "ENT_TYPE"], docs=docs).to_bytes()
