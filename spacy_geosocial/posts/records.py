"""What the readers pass on, and the limits that they keep."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.post import Post

if TYPE_CHECKING:
    from spacy_geosocial.posts.reading import Reading

MAX_TEXT_CHARACTERS = 100_000
MAX_RECORD_CHARACTERS = 10_000_000
MAX_LINE_CHARACTERS = 50_000_000  # how far the end of a record that is too long is looked for
MAX_NESTING = 200  # that of the JSON parser
MAX_UNPACKED_BYTES = 1_000_000_000  # of what cannot be read as a stream
NO_TEXT = "it has no text"
TOO_LONG = f"it is over the limit of {MAX_RECORD_CHARACTERS:,} characters"


class Record(NamedTuple):
    line: int
    fields: Any


class Bad(NamedTuple):
    """A record that cannot be read. Causes are counted, so none has a detail of its record."""

    line: int
    cause: str
    record: Any


class Skip(NamedTuple):
    """A record that is rightly no post."""

    cause: str


class Source(NamedTuple):
    """A file, a sheet or a frame. An archive or a workbook gives further sources."""

    name: str
    read: Callable[[Reading], Iterator[Item]]
    rereadable: bool = True
    is_sheet: bool = False


Item = Post | Bad | Skip | Source
PRIVATE = Skip("private message")


class NoPosts(GeosocialError):
    """The file is not one of posts. Among other files, it is left out."""


class Damaged(GeosocialError):
    """What came before this point in the file is good."""


def shortened(text: str) -> str:
    """What a reject keeps of a record."""
    return text if len(text) <= MAX_RECORD_CHARACTERS else text[:1000] + "..."


def listed(names: list[str]) -> str:
    return ", ".join(repr(name[:30]) for name in names[:12]) + ", ..." * (len(names) > 12)


def no_column(role: str, given: str | None, names: list[str]) -> NoPosts:
    if given is not None:
        return NoPosts(f"no column {given!r} for the {role} among {listed(names)}")
    return NoPosts(f"no {role} column among {listed(names)}: name it with --{role}-column")
