"""A user's table of dates and numbers, as it was really saved."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.columns import plain_name
from spacy_geosocial.posts.formats import streams
from spacy_geosocial.posts.formats import tables as formats
from spacy_geosocial.posts.formats.lines import as_text, first_lines, numbered_lines, open_file
from spacy_geosocial.posts.formats.table_rows import distinct
from spacy_geosocial.posts.formats.workbooks import sheet_cells
from spacy_geosocial.posts.records import Bad, listed
from spacy_geosocial.posts.times import Times
from spacy_geosocial.posts.zones import zone_of_column
from spacy_geosocial.trends.table_layout import find_layout
from spacy_geosocial.trends.table_numbers import MISSING, decimal_shown, number_in

MOST_CELLS = 50_000_000
_HEAD_LINES = 100
_ROW_OF_VALUES = re.compile(r"^[^\d\n]*+\d[^\t\n]*+\t[^\d\n]*+\d", re.MULTILINE)  # digits in two cells
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Table:
    name: str
    cells: dict[str, list[str]]  # by column
    lines: list[int]  # of each row in the file
    delimiter: str = ","
    prefix: str = ""  # of the flags that its messages name, as in --series-encoding

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    def texts(self, column: str) -> list[str]:
        return self.cells[column]

    def error(self, row: int | None, cause: str) -> GeosocialError:
        return GeosocialError(f"{self.name}: " + ("" if row is None else f"line {self.lines[row]}: ") + cause)

    def find(self, given: str | None, usual: Iterable[str] = ()) -> str | None:
        """The column that the user named, else the first with a usual name. Case and spacing do not count."""
        if given is None:
            plain = {plain_name(column): column for column in reversed(self.cells)}
            return next((plain[key] for name in usual if (key := plain_name(name)) in plain), None)
        for form in (str, _folded, _letters):
            if len(found := [column for column in self.cells if form(column) == form(given)]) == 1:
                return found[0]
        raise self.error(None, f"no column {given!r} among {listed(self.columns)}")

    def rows(self, positions: Iterable[int]) -> Table:
        kept = list(positions)
        cells = {column: [texts[row] for row in kept] for column, texts in self.cells.items()}
        return replace(self, cells=cells, lines=[self.lines[row] for row in kept])

    def where(self, wanted: Mapping[str, str]) -> Table:
        table = self
        for name, value in wanted.items():
            texts, key = table.texts(self.find(name) or name), _folded(value)
            table = table.rows(row for row, text in enumerate(texts) if _folded(text) == key)
            if not table:
                raise self.error(None, f"no row has {value!r} as its {name}: they have {listed(sorted(set(texts)))}")
        return table

    def holds_numbers(self, column: str) -> bool:
        """Most of its values are numbers, so one that is not is a fault in it."""
        values = [text for text in dict.fromkeys(self.texts(column)) if text.lower() not in MISSING][:200]
        return 2 * sum(any(number_in(text, mark) is not None for mark in ".,") for text in values) > len(values)

    def numbers(self, column: str, decimal: str | None = None) -> np.ndarray:
        """NaN where a value is missing."""
        texts, mark = self.texts(column), decimal or self._decimal(column)
        values = {text: number_in(text, mark) for text in dict.fromkeys(texts)}
        for text, value in values.items():
            if value is None:
                raise self.error(texts.index(text), f"{text[:40]!r} in {column!r} is no number: mend it, or empty it")
        return np.array([values[text] for text in texts], float)

    def times(self, column: str, zone: tzinfo = UTC, order: str | None = None) -> pd.DatetimeIndex:
        """In UTC, with NaT where there is none. `zone` is that of the times which give none."""
        texts = self.texts(column)
        values = dict.fromkeys(text for text in texts if text.lower() not in MISSING)
        times = Times(zone_of_column(column)[0] or zone, order, lambda: _orders_shown(values))
        for text in values:
            try:
                values[text] = times.parse(text)
            except GeosocialError as error:
                raise self.error(texts.index(text), str(error).replace("--", f"--{self.prefix}")) from error
            if values[text] is None:
                raise self.error(texts.index(text), f"{text[:40]!r} in {column!r} is no date, such as 2024-03-25")
        return pd.DatetimeIndex(list(map(values.get, texts)), dtype="datetime64[us, UTC]")

    def _decimal(self, column: str) -> str:
        texts = self.texts(column)
        if shown := decimal_shown(texts):
            return shown
        # A point is taken at its word, but not with the semicolons of the countries that use it for thousands.
        doubtful = re.compile(r"\d[,.]\d" if self.delimiter == ";" else r"\d,\d")
        row = next((row for row, text in enumerate(texts) if doubtful.search(text) and number_in(text, ".")), None)
        if row is None:
            return "."
        raise self.error(row, f"{texts[row]!r} can be read in two ways: give --decimal point or --decimal comma")


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _orders_shown(dates: Iterable[str]) -> set[str]:
    trial = Times(UTC, "mdy", None)
    for text in dates:
        trial.parse(text)
    return trial.orders_shown


def read_table(path: Path | str, encoding: str | None = None, prefix: str = "", known: Collection[str] = ()) -> Table:
    """From text with any delimiter, which may be compressed, or from a workbook's first sheet of values.

    A row with two of the `known` column names is the header, which a table without numbers cannot otherwise show.
    """
    try:
        with _opened(Path(path), encoding) as text:
            return _table(str(path), text, prefix, known)
    except GeosocialError as error:
        raise GeosocialError(f"{path}: {error}") from error


@contextmanager
def _opened(path: Path, encoding: str | None) -> Iterator[io.TextIOWrapper]:
    with open_file(path) as file:
        head = file.peek(16)
        if head.startswith(_WORKBOOK_STARTS):
            yield as_text(streams.buffered(io.BytesIO(_sheet_as_text(file).encode()).read))
        elif packed := streams.decompressor(head, file):
            yield as_text(streams.buffered(streams.unpacked(packed.read1)), encoding)
        else:
            yield as_text(file, encoding)


def _sheet_as_text(file: io.BufferedReader) -> str:
    """A cover sheet may come first."""
    first = ""
    for rows in sheet_cells(file):
        csv.writer(written := io.StringIO(), delimiter="\t").writerows(rows)
        if len(_ROW_OF_VALUES.findall(text := written.getvalue())) > 1:
            return text
        first = first or text
    return first


def _table(name: str, text: io.TextIOWrapper, prefix: str, known: Collection[str]) -> Table:
    lines = numbered_lines(text, f"name its encoding, as in --{prefix}encoding cp1252")
    head = first_lines(lines, _HEAD_LINES)
    position, names, delimiter, header = find_layout([line for _, line in head], known)
    rules = formats.TableRules(lambda cells, _: 2 * (cells == names), _no_header, lambda *_: True)
    top = [(0, header or delimiter.join(names))]
    cells: dict[str, list[str]] = {column: [] for column in distinct(names)}
    numbers: list[int] = []
    for row in formats.read_table(top, chain(head[position + bool(header) :], lines), rules):
        if isinstance(row, Bad):
            if row.record.lstrip('"')[:1].isalpha() and not re.search(rf"\d{re.escape(delimiter)} ?\d", row.record):
                continue  # a note under the table
            raise GeosocialError(f"line {row.line}: {row.cause}: check its quotation marks and separators")
        numbers.append(row.line)
        for column, texts in cells.items():
            texts.append(row.fields.get(column, "").strip())
        if len(numbers) * len(cells) > MOST_CELLS:
            raise GeosocialError(f"it is over the limit of {MOST_CELLS:,} cells")
    if not numbers:
        raise GeosocialError("it has no rows under its header")
    return Table(name, cells, numbers, delimiter, prefix)


def _no_header(_: list[str]) -> GeosocialError:
    return GeosocialError("it is no table")
