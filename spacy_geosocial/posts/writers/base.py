from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from spacy.tokens import Doc

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.writers.columns import Annotated, Row, columns_of, mention_rows, post_row

_LENGTH_BYTES = 8


class Writer(ABC):
    """A format. A file is its `head`, its pieces with `joint` between them, and its `tail`.

    A piece is made of one batch alone, so that any process can make it.
    """

    name: str
    head = joint = tail = b""
    is_table = False
    needs_docs = False
    most_posts: int | None = None

    def __init__(self, per_mention: bool = False, source: bool = True) -> None:
        if per_mention and not self.is_table:
            raise GeosocialError(f"a row for each mention is for CSV and Parquet, and the format is {self.name}")
        self.per_mention = per_mention
        self.source = source
        self.columns = columns_of(per_mention, source)

    @abstractmethod
    def piece(self, records: Sequence[Annotated], docs: Sequence[Doc] = ()) -> bytes: ...

    def joined(self, piece: bytes, size: int) -> bytes:
        """What a piece adds to a file that has `size` bytes, its head among them."""
        return self.joint + piece if piece and size > len(self.head) else piece

    def write(self, pieces: Iterable[bytes], file: BinaryIO, folder: Path | None = None) -> None:
        """Each piece is passed on as it comes, and nothing before the first. Scratch files go in `folder`."""
        head, size = self.head, len(self.head)
        for piece in pieces:
            size += file.write(head + self.joined(piece, size)) - len(head)
            head = b""
            file.flush()
        file.write(head + self.tail)

    def _rows(self, records: Sequence[Annotated]) -> list[Row]:
        if self.per_mention:
            return [row for record in records for row in mention_rows(record)]
        return [post_row(self._kept(record)) for record in records]

    def _kept(self, record: Annotated) -> Annotated:
        return record if self.source else {name: value for name, value in record.items() if name != "source"}


class AssemblingWriter(Writer):
    """A format that cannot be appended to. Its pieces are set aside, and the file is made of them at the end."""

    @abstractmethod
    def assemble(self, pieces: BinaryIO, file: BinaryIO) -> None: ...

    def write(self, pieces: Iterable[bytes], file: BinaryIO, folder: Path | None = None) -> None:
        with TemporaryFile(dir=folder) as aside:
            aside.writelines(pieces)
            aside.seek(0)
            self.assemble(aside, file)


def framed(piece: bytes) -> bytes:
    return len(piece).to_bytes(_LENGTH_BYTES) + piece


def frames(file: BinaryIO) -> Iterator[bytes]:
    while length := file.read(_LENGTH_BYTES):
        yield file.read(int.from_bytes(length))
