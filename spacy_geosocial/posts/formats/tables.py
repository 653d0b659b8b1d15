"""A table's rows under its header, as it was really saved: with any delimiter, under titles, with stray quotes."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.columns import Columns, find_columns
from spacy_geosocial.posts.formats.lines import Lines
from spacy_geosocial.posts.formats.table_rows import Header, Row, rejoined
from spacy_geosocial.posts.records import MAX_RECORD_CHARACTERS, TOO_LONG, Bad, Record, no_column, shortened

DELIMITERS = ",;\t|"
ONE_COLUMN = "\x1f"  # as a delimiter, it leaves each line whole
MAX_HEADER_CHARACTERS = 100_000


class TableRules(NamedTuple):
    """What tells a table of one sort of thing."""

    count_known: Callable[[list[str], str], int]  # of a line's cells and text: its known columns, 0 if it is no header
    no_header: Callable[[list[str]], GeosocialError]  # of the widest row
    are_rows: Callable[[list[list[str]], str], bool]  # of a quoted cell's lines, each of full width, and the delimiter
    minds_short_rows: bool = False  # a row may leave out its last cells, unless it is plainly a part of one
    text_at: Callable[[list[str]], int | None] = lambda _: None  # of a header: the column that may hold line breaks


class Split(NamedTuple):
    """One way to read a line near the top."""

    position: int
    cells: list[str]
    delimiter: str = ""
    line: str = ""


def rules_for_posts(wanted: Columns) -> TableRules:
    def text_at(names: list[str]) -> int | None:
        text = find_columns(names, wanted).text
        return names.index(text) if text else None

    return TableRules(partial(_count_known, wanted), partial(no_column, "text", wanted.text), _have_ids, True, text_at)


def read_table(
    head: list[tuple[int, str]], lines: Lines, rules: TableRules, live: bool = False
) -> Iterator[Record | Bad]:
    """The rows under the header, which is among the `first_lines`."""
    # Our own output has whole records in its cells.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))
    position, names, delimiter, _ = find_header(splits_of(line for _, line in head), rules)
    is_numbered = False
    for row in rejoined(_split_rows(chain(head[position + 1 :], lines), delimiter, names, rules), live):
        if isinstance(row, Bad):
            yield row._replace(record=shortened(row.record))
            continue
        number, cells, raw, header = row
        width = len(header.names)
        if len(raw) > MAX_RECORD_CHARACTERS:
            yield Bad(number, TOO_LONG, shortened(raw))
        elif cells is None:
            yield Bad(number, "a quotation mark is not closed", raw)
        elif len(cells) > width and any(map(str.strip, cells[width:])):
            yield Bad(number, "it has more cells than the header", raw)
        elif rules.minds_short_rows and len(cells) < width and (cause := _why_a_part(cells, raw, is_numbered)):
            yield Bad(number, cause, raw)
        elif any(map(str.strip, cells)):
            is_numbered = cells[0].isdigit()
            yield Record(number, dict(zip(header.names, cells, strict=False)))


def _why_a_part(cells: list[str], raw: str, follows_a_number: bool) -> str | None:
    if not any(map(str.strip, cells)):
        return None
    if not raw.endswith(("\n", "\r")):
        return "it has fewer cells than the header, and the file ends in it: it is cut off"
    if follows_a_number and not cells[0].strip().isdigit():
        return "it has fewer cells than the header, and no number: the row above may have a line break outside quotes"
    return None


def splits_of(lines: Iterable[str]) -> Iterator[Split]:
    for position, line in enumerate(lines):
        for delimiter in ONE_COLUMN + DELIMITERS if len(line) <= MAX_HEADER_CHARACTERS else "":
            yield Split(position, [cell.strip() for cell in _cells(line, delimiter) or ()], delimiter, line)


def find_header(splits: Iterable[Split], rules: TableRules) -> Split:
    """The one that gives the most known columns. Titles and notes may stand above it."""
    best, widest_row, widest_above, position = None, list[str](), 0, 0
    for split in splits:
        if split.position > position:
            position, widest_above = split.position, len(widest_row)
        filled = list(filter(None, split.cells))
        known = rules.count_known(split.cells, split.line)
        # A row of data under a header that we do not know may well hold the word "text".
        plausible = known > 1 or (known and len(filled) > widest_above)
        if plausible and (
            best is None or ((known, len(filled)) > best[0] and not _follows(split, best[1], best[0][0]))
        ):
            best = (known, len(filled)), split
        if len(filled) > len(widest_row) and (position == 0 or len(filled) > 1):
            widest_row = filled
    if best is None:
        raise rules.no_header(widest_row)
    return best[1]


def _follows(later: Split, first: Split, known: int) -> bool:
    """Whether it is a further file's header, under the rows of a short one, so that `first` is no title."""
    names, later_names = ({cell.lower() for cell in split.cells if cell} for split in (first, later))
    return later.position > first.position + 1 and (
        known == len(names) > 1 or known > 2 or len(names & later_names) > 1
    )


def _count_known(wanted: Columns, cells: list[str], line: str) -> int:
    columns = find_columns(filter(None, cells), wanted)
    unsplit = len(cells) == 1 and any(mark in line for mark in DELIMITERS) and wanted.text is None
    return 0 if columns.text is None or unsplit else len(list(filter(None, columns)))


def _cells(line: str, delimiter: str, **dialect: Any) -> list[str] | None:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, **dialect), None)
    except csv.Error:
        return None


def _split_rows(lines: Lines, delimiter: str, names: list[str], rules: TableRules) -> Iterator[Row]:
    """A stray quotation mark costs its own line, and not the ones after it."""
    header, width = Header(names, rules.text_at(names)), len(names)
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
                if later := header.successor(cells, rules.count_known):
                    header, width = Header(later, rules.text_at(later)), len(later)
                else:
                    yield number, cells, raw, header
                taken.clear()
            return
        except csv.Error:
            number, line = taken[0]
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            # Many collectors write no quoting at all, and then a post may simply begin with a quotation mark.
            # Spark and MySQL put a backslash before one.
            escaped = _cells(line, delimiter, escapechar="\\", strict=True) if '\\"' in line else None
            readings = escaped, _cells(line, delimiter, quoting=csv.QUOTE_NONE)
            yield number, next((cells for cells in readings if cells and len(cells) == width), None), line, header


def _have_ids(rows: list[list[str]], delimiter: str) -> bool:
    """Whether what reads as one quoted post of several lines is plainly several rows, each with an id."""
    ids = [row[0].strip("' ") for row in rows]
    unlikely_in_a_post = delimiter == "\t" or len(rows) > 2 or len(ids[-1]) > 5
    return unlikely_in_a_post and all(map(str.isdigit, ids))
