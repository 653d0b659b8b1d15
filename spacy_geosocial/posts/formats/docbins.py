"""spaCy's .spacy files: ours, which hold whole records, and others, which give their texts."""

import io
import zlib
from collections.abc import Callable, Iterator
from itertools import count

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.objects import read_objects
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Item, NoPosts, Record
from spacy_geosocial.posts.writers import from_doc

MAX_DOCBIN_BYTES = 4_000_000_000  # unpacked; one is read whole, and the largest that we write is about half of this


def read_docbin(file: io.BufferedReader, reading: Reading) -> Iterator[Item]:
    reading.format = "spacy"
    return read_objects(_records(file), reading)


def _records(file: io.BufferedReader) -> Iterator[Record]:
    return read_docs(file, lambda number, doc: Record(number, from_doc(doc) or {"text": doc.text}))


def read_docs[T](file: io.BufferedReader, convert: Callable[[int, Doc], T]) -> Iterator[T]:
    """`convert` gets each doc's number and the doc, in which some damage shows only as it is read."""
    try:
        docs = DocBin(store_user_data=True).from_bytes(_within_limit(file)).get_docs(Vocab())
        yield from map(convert, count(1), docs)
    except GeosocialError:
        raise
    except (zlib.error, ValueError, TypeError, LookupError) as error:
        raise NoPosts("it is a damaged .spacy file, or holds binary data of no known format") from error


def _within_limit(file: io.BufferedReader) -> bytes:
    packed, unpacker, size = bytearray(), zlib.decompressobj(), 0
    while data := file.read1():
        unpacked = unpacker.decompress(data)
        if not size and b"version" not in unpacked[:20]:
            raise ValueError("no DocBin")
        if (size := size + len(unpacked)) > MAX_DOCBIN_BYTES:
            raise GeosocialError(f"it unpacks to over the limit of {MAX_DOCBIN_BYTES:,} bytes")
        packed += data
    return bytes(packed)
