import json
from collections.abc import Sequence
from typing import BinaryIO

from spacy.tokens import Doc, DocBin

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers.base import AssemblingWriter, framed, frames
from spacy_geosocial.posts.writers.columns import Annotated, to_json, utf8

RECORD_KEY = "geosocial_record"


class DocBinWriter(AssemblingWriter):
    name = "spacy"
    needs_docs = True
    most_posts = 250_000  # a DocBin is written and read whole, in memory

    def piece(self, records: Sequence[Annotated], docs: Sequence[Doc] = ()) -> bytes:
        if len(docs) != len(records):
            raise GeosocialError("a .spacy file is made of docs, and not of records: use spaCy's DocBin")
        for record, doc in zip(records, docs, strict=True):
            # As JSON, since msgpack cannot hold every number that a source may have.
            doc.user_data[RECORD_KEY] = utf8(to_json(self._kept(record))).decode()
        return framed(DocBin(store_user_data=True, docs=docs).to_bytes()) if docs else b""

    def assemble(self, pieces: BinaryIO, file: BinaryIO) -> None:
        whole = DocBin(store_user_data=True)
        for piece in frames(pieces):
            whole.merge(DocBin(store_user_data=True).from_bytes(piece))
        file.write(whole.to_bytes())


def from_doc(doc: Doc) -> Annotated | None:
    """The record of a doc of our .spacy, or None if it is another's."""
    return json.loads(doc.user_data.get(RECORD_KEY, "null"))
