"""A file's lines as records: rows of a delimited table, or JSON objects."""

import csv
import io
import json
import math
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.columns import Columns, find_columns

DELIMITERS = ",;\t|"
ONE_COLUMN = "\x1f"  # as a delimiter, it leaves each line whole
HEADER_LINES = 30
MAX_LINE_CHARACTERS = 10_000_000
MAX_NESTING = 100

Lines = Iterator[tuple[int, str]]
_AS_A_SPREADSHEET_HAS_IT = re.compile(r"^'|'$|(?<=\d)\.0$")  # '123' and 123.0


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]


class Reject(NamedTuple):
    line: int
    cause: str
    record: Any


class TableRules(NamedTuple):
    """What tells a table of one sort of thing."""

    count_known: Callable[[list[str], str], int]  # of a line's cells and text: its known columns, 0 if it is no header
    no_header: Callable[[list[str]], GeosocialError]  # of the widest row
    are_rows: Callable[[list[list[str]], str], bool]  # of a quoted cell's lines, each of full width, and the delimiter


def open_file(path: Path) -> io.BufferedReader:
    if path.is_dir():
        raise GeosocialError("it is a folder")
    try:
        return path.open("rb")
    except OSError as error:
        raise GeosocialError(str(error.strerror).lower()) from error


def as_text(file: io.BufferedReader, encoding: str | None = None) -> io.TextIOWrapper:
    try:
        # A byte-order mark names the encoding; with none, it is UTF-8.
        return io.TextIOWrapper(file, encoding or json.detect_encoding(file.peek(4)[:4]), newline="")
    except LookupError as error:
        raise GeosocialError(f"there is no encoding called {encoding!r}") from error


def numbered_lines(
    text: io.TextIOWrapper, remedy: str = "name its encoding, as in --encoding cp1252", limit: int = MAX_LINE_CHARACTERS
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
    raise GeosocialError("the file is empty")


def read_records(lines: Lines, wanted: Columns) -> Iterator[Record | Reject]:
    """The format is told by the content: exports are often named wrongly."""
    head = first_lines(lines)
    if "\0" in head[0][1]:
        raise GeosocialError("it is not a CSV or JSONL file: it holds binary data")
    first = head[0][1].strip()
    if first in ("{", "[") or first.replace(" ", "").startswith("[{"):
        raise GeosocialError("it is one JSON document, not JSONL, which has an object on each line")
    is_json = any(line.lstrip().startswith('{"') for _, line in head[:2]) or first.startswith("{")
    rules = TableRules(partial(_count_known, wanted), partial(no_column, "text", wanted.text), _have_ids)
    return _objects(chain(head, lines)) if is_json else read_table(head, lines, rules)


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


def read_table(head: list[tuple[int, str]], lines: Lines, rules: TableRules) -> Iterator[Record | Reject]:
    """The rows under the header, which is among the `first_lines`."""
    position, delimiter, header = _find_header([line for _, line in head], rules)
    names = _distinct(header)
    for number, cells, raw in _split_rows(chain(head[position + 1 :], lines), delimiter, len(names), rules):
        if cells is None:
            yield Reject(number, "a quotation mark is not closed, or a cell is too long", raw)
        elif len(cells) > len(names) and any(map(str.strip, cells[len(names) :])):
            yield Reject(number, f"{len(cells)} cells, where the header has {len(names)}", raw)
        # Files joined end to end repeat their header.
        elif any(map(str.strip, cells)) and not (
            header[0] in cells[0] and [cell.strip("\ufeff \t") for cell in cells] == header
        ):
            yield Record(number, dict(zip(names, cells, strict=False)))


def _find_header(lines: list[str], rules: TableRules) -> tuple[int, str, list[str]]:
    """The line and delimiter that give the most known columns. Titles and notes may stand above it."""
    best, widest_row = None, list[str]()
    for position, line in enumerate(lines):
        widest_above = len(widest_row)
        for delimiter in ONE_COLUMN + DELIMITERS:
            cells = [cell.strip() for cell in _cells(line, delimiter) or ()]
            filled = list(filter(None, cells))
            known = rules.count_known(cells, line)
            # A row of data under a header that we do not know may well hold the word "text".
            plausible = known > 1 or (known and len(filled) > widest_above)
            if plausible and (best is None or (known, len(filled)) > best[0]):
                best = (known, len(filled)), (position, delimiter, cells)
            if len(filled) > len(widest_row) and (position == 0 or len(filled) > 1):
                widest_row = filled
    if best is None:
        raise rules.no_header(widest_row)
    return best[1]


def _count_known(wanted: Columns, cells: list[str], line: str) -> int:
    columns = find_columns(filter(None, cells), wanted)
    unsplit = len(cells) == 1 and any(mark in line for mark in DELIMITERS) and wanted.text is None
    return 0 if columns.text is None or unsplit else len(list(filter(None, columns)))


def listed(names: list[str]) -> str:
    return ", ".join(repr(name[:30]) for name in names[:12]) + ", ..." * (len(names) > 12)


def no_column(role: str, given: str | None, names: list[str]) -> GeosocialError:
    shown = listed(names)
    if given is not None:
        return GeosocialError(f"no column {given!r} for the {role} among {shown}")
    return GeosocialError(f"no {role} column among {shown}: name it with --{role}-column")


def _cells(line: str, delimiter: str, **dialect: Any) -> list[str] | None:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, **dialect), None)
    except csv.Error:
        return None


def _split_rows(
    lines: Lines, delimiter: str, width: int, rules: TableRules
) -> Iterator[tuple[int, list[str] | None, str]]:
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
                number, raw = taken[0]
                if len(taken) > 1:
                    rows = [line.split(delimiter) for _, line in taken]
                    if all(len(row) == width for row in rows) and rules.are_rows(rows, delimiter):
                        raise csv.Error("two stray quotation marks")
                    raw = "".join(line for _, line in taken)
                yield number, cells, raw
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            # Many collectors write no quoting at all, and then a post may simply begin with a quotation mark.
            unquoted = _cells(line, delimiter, quoting=csv.QUOTE_NONE)
            yield number, unquoted if unquoted and len(unquoted) == width else None, line


def _have_ids(rows: list[list[str]], delimiter: str) -> bool:
    """Whether what reads as one quoted post of several lines is plainly several rows, each with an id."""
    ids = [row[0].strip("' ") for row in rows]
    unlikely_in_a_post = delimiter == "\t" or len(rows) > 2 or len(ids[-1]) > 5
    return unlikely_in_a_post and all(map(str.isdigit, ids))


def _distinct(header: list[str]) -> list[str]:
    """So that no cell is lost under a name that is blank or used twice."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while not name or name in names:
            name = f"{name or 'column'} {number}"
        names[name] = None
    return list(names)


def plain_id(cell: str) -> str:
    return _AS_A_SPREADSHEET_HAS_IT.sub("", cell.strip())
