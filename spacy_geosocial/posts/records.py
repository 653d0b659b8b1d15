"""A file's lines as records: rows of a delimited table, or JSON objects."""

import csv
import json
import math
from collections import deque
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.columns import Columns, find_columns

DELIMITERS = ",;\t|"
ONE_COLUMN = "\x1f"  # as a delimiter, it leaves each line whole
HEADER_LINES = 30
MAX_NESTING = 100

Lines = Iterator[tuple[int, str]]


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]


class Reject(NamedTuple):
    line: int
    cause: str
    record: Any


def read_records(lines: Lines, wanted: Columns) -> Iterator[Record | Reject]:
    """The format is told by the content: exports are often named wrongly."""
    head = list(islice(dropwhile(lambda numbered: not numbered[1].strip(), lines), HEADER_LINES))
    if not head:
        raise GeosocialError("the file is empty")
    if "\0" in head[0][1]:
        raise GeosocialError("it is not a CSV or JSONL file: it holds binary data")
    first = head[0][1].strip()
    if first in ("{", "[") or first.replace(" ", "").startswith("[{"):
        raise GeosocialError("it is one JSON document, not JSONL, which has an object on each line")
    is_json = any(line.lstrip().startswith('{"') for _, line in head[:2]) or first.startswith("{")
    return _objects(chain(head, lines)) if is_json else _rows(head, lines, wanted)


def _objects(lines: Lines) -> Iterator[Record | Reject]:
    for number, line in lines:
        line = line.strip().lstrip("\ufeff")  # files joined end to end keep their byte-order marks
        if not line:
            continue
        try:
            value = json.loads(line, parse_constant=lambda _: None, parse_float=_finite)
            too_deep = line.count("{") + line.count("[") > MAX_NESTING and _depth(value) > MAX_NESTING
        except RecursionError:
            too_deep = True
        except ValueError as error:
            yield Reject(number, f"not valid JSON: {getattr(error, 'msg', error)}", line)
            continue
        if too_deep:
            yield Reject(number, f"nested more than {MAX_NESTING} deep", line)
        else:
            yield Record(number, value) if isinstance(value, dict) else Reject(number, "not a JSON object", line)


def _finite(number: str) -> float | str:
    """1e999 would be written back as Infinity, which is no JSON."""
    return float(number) if math.isfinite(float(number)) else number


def _depth(value: Any) -> int:
    children = value.values() if isinstance(value, dict) else value
    return 1 + max(map(_depth, children), default=0) if isinstance(value, dict | list) else 0


def _rows(head: list[tuple[int, str]], lines: Lines, wanted: Columns) -> Iterator[Record | Reject]:
    position, delimiter, header = _find_header([line for _, line in head], wanted)
    names = _distinct(header)
    for number, cells, raw in _split_rows(chain(head[position + 1 :], lines), delimiter, len(names)):
        if cells is None:
            yield Reject(number, "a quotation mark is not closed, or a cell is too long", raw)
        elif any(map(str.strip, cells[len(names) :])):
            yield Reject(number, f"{len(cells)} cells, where the header has {len(names)}", raw)
        # Files joined end to end repeat their header.
        elif any(map(str.strip, cells)) and [cell.strip("\ufeff \t") for cell in cells] != header:
            yield Record(number, dict(zip(names, cells, strict=False)))


def _find_header(lines: list[str], wanted: Columns) -> tuple[int, str, list[str]]:
    """The line and delimiter that give the most known columns. Titles and notes may stand above it."""
    best, widest_row = None, list[str]()
    for position, line in enumerate(lines):
        widest_above = len(widest_row)
        for delimiter in ONE_COLUMN + DELIMITERS:
            cells = [cell.strip() for cell in _cells(line, delimiter) or ()]
            filled = list(filter(None, cells))
            columns = find_columns(filled, wanted)
            known = len(list(filter(None, columns)))
            unsplit = len(cells) == 1 and any(mark in line for mark in DELIMITERS) and wanted.text is None
            # A row of data under a header that we do not know may well hold the word "text".
            plausible = columns.text is not None and not unsplit and (known > 1 or len(filled) > widest_above)
            if plausible and (best is None or (known, len(filled)) > best[0]):
                best = (known, len(filled)), (position, delimiter, cells)
            if len(filled) > len(widest_row) and (position == 0 or len(filled) > 1):
                widest_row = filled
    if best is None:
        raise no_column("text", wanted.text, widest_row)
    return best[1]


def no_column(role: str, given: str | None, names: list[str]) -> GeosocialError:
    shown = ", ".join(repr(name[:30]) for name in names[:12]) + ", ..." * (len(names) > 12)
    if given is not None:
        return GeosocialError(f"no column {given!r} for the {role} among {shown}")
    return GeosocialError(f"no {role} column among {shown}: name it with --{role}-column")


def _cells(line: str, delimiter: str, **dialect: Any) -> list[str] | None:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, **dialect), None)
    except csv.Error:
        return None


def _split_rows(lines: Lines, delimiter: str, width: int) -> Iterator[tuple[int, list[str] | None, str]]:
    """Each row's first line, cells and text. A stray quotation mark costs its own line, and not the ones after it."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := (again.popleft() if again else next(lines, None)):
            taken.append(numbered)
            yield numbered[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                if len(taken) > 1 and _are_rows([line for _, line in taken], delimiter, width):
                    raise csv.Error("two stray quotation marks")
                yield taken[0][0], cells, "".join(line for _, line in taken)
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            # Many collectors write no quoting at all, and then a post may simply begin with a quotation mark.
            unquoted = _cells(line, delimiter, quoting=csv.QUOTE_NONE)
            yield number, unquoted if unquoted and len(unquoted) == width else None, line


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Whether what reads as one quoted post of several lines is plainly several rows, each with an id."""
    rows = [line.split(delimiter) for line in lines]
    ids = [row[0].strip("' ") for row in rows]
    unlikely_in_a_post = delimiter == "\t" or len(rows) > 2 or len(ids[-1]) > 5
    return unlikely_in_a_post and all(len(row) == width for row in rows) and all(map(str.isdigit, ids))


def _distinct(header: list[str]) -> list[str]:
    """So that no cell is lost under a name that is blank or used twice."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name or 'column'} {number}"
        names[name] = None
    return list(names)
