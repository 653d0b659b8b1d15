import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import BinaryIO

import srsly
from spacy.tokens import Doc, DocBin
from srsly.msgpack import msgpack_encoders

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers.base import AssemblingWriter, framed, frames
from spacy_geosocial.posts.writers.columns import Annotated, to_json

RECORD_KEY = "geosocial_record"


@contextmanager
def encoders_listed_once() -> Iterator[None]:
    """srsly searches every installed entry point for each span group that it packs, which outlasts the annotating."""
    msgpack_encoders.get_all = cache(msgpack_encoders.get_all)
    try:
        yield
    finally:
        del msgpack_encoders.get_all


class DocBinWriter(AssemblingWriter):
    name = "spacy"
    needs_docs = True
    most_posts = 200_000  # a DocBin is written and read whole, in memory

    def piece(self, records: Sequence[Annotated], docs: Sequence[Doc] = ()) -> bytes:
        if len(docs) != len(records):
            raise GeosocialError("a .spacy file is made of docs, and not of records: use spaCy's DocBin")
        for record, doc in zip(records, docs, strict=True):
            # As JSON, since msgpack cannot hold every number that a source may have.
            doc.user_data[RECORD_KEY] = to_json(self._kept(record))
        with encoders_listed_once():
            part = DocBin(store_user_data=True, docs=docs)
        # Its own `to_bytes` would spend longer on compressing what is only set aside.
        return framed(srsly.msgpack_dumps(vars(part) | {"strings": sorted(part.strings)})) if docs else b""

    def assemble(self, pieces: BinaryIO, file: BinaryIO) -> None:
        whole = DocBin(store_user_data=True)
        for piece in frames(pieces):
            part = DocBin()
            vars(part).update(srsly.msgpack_loads(piece))
            whole.merge(part)
        file.write(whole.to_bytes())


def from_doc(doc: Doc) -> Annotated | None:
    """The record of a doc of our .spacy, or None if it is another's."""
    return json.loads(doc.user_data.get(RECORD_KEY, "null"))
