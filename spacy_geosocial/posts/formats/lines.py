"""A file as lines of text."""

import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import dropwhile, islice
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.records import MAX_RECORD_CHARACTERS, NoPosts

HEADER_LINES = 30
NAME_THE_ENCODING = "name its encoding, as in --encoding cp1252"

Lines = Iterator[tuple[int, str]]


def open_file(path: Path) -> io.BufferedReader:
    if path.is_dir():
        raise GeosocialError("it is a folder")
    try:
        return path.open("rb")
    except OSError as error:
        raise GeosocialError(str(error.strerror).lower()) from error


def encoding_of(start: bytes, given: str | None) -> str:
    """A byte-order mark names it; with none, it is UTF-8."""
    return given or json.detect_encoding(start[:4])


def as_text(file: io.BufferedReader, encoding: str | None = None) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(file, encoding_of(file.peek(4), encoding), newline="")
    except LookupError as error:
        raise GeosocialError(f"there is no encoding called {encoding!r}") from error


def numbered_lines(
    text: io.TextIOWrapper, remedy: str = NAME_THE_ENCODING, limit: int = MAX_RECORD_CHARACTERS
) -> Lines:
    try:
        for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
            if len(line) > limit:
                raise GeosocialError(f"line {number} is over the limit of {limit:,} characters")
            yield number, line
    except UnicodeError as error:
        raise GeosocialError(f"it is not {text.encoding} text: {remedy}") from error


def first_lines(lines: Lines, count: int = HEADER_LINES) -> list[tuple[int, str]]:
    if head := list(islice(dropwhile(lambda numbered: not numbered[1].strip(), lines), count)):
        return head
    raise NoPosts("the file is empty")
