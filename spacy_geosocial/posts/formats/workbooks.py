"""Excel and OpenDocument workbooks. Each visible sheet is a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from spacy_geosocial.posts.formats.frames import plain
from spacy_geosocial.posts.formats.lines import HEADER_LINES
from spacy_geosocial.posts.formats.padding import padded_cells
from spacy_geosocial.posts.formats.table_rows import Header
from spacy_geosocial.posts.formats.tables import Split, find_header, rules_for_posts
from spacy_geosocial.posts.objects import read_rows
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Item, NoPosts, Record, Source

_EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits


def read_workbook(file: IO[bytes], name: str, reading: Reading) -> Iterator[Item]:
    book, titles = _opened(file)
    if len(titles) == 1:
        return _read_sheet(file, book, titles[0], reading)
    return (Source(f"{name}/{title}", partial(_read_sheet, file, book, title), is_sheet=True) for title in titles)


def sheet_cells(file: IO[bytes]) -> Iterator[Iterator[list[Any]]]:
    """The rows of each visible sheet that is not empty."""
    book, titles = _opened(file)
    for title in titles:
        with _saying_why():
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        if sheet.start is not None:
            yield (list(map(_cell, row)) for row in sheet.iter_rows())


def _opened(file: IO[bytes]) -> tuple[Any, list[str]]:
    """With the titles of its visible sheets."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _saying_why():
        book = CalamineWorkbook.from_filelike(file)
    shown = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
    return book, [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]


@contextmanager
def _saying_why() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and has no class to import.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise NoPosts(f"it cannot be read as a workbook: {' '.join(str(error).split())[:100]}") from error


def _read_sheet(file: IO[bytes], book: Any, title: str, reading: Reading) -> Iterator[Item]:
    reading.format = "workbook"
    with _saying_why():
        sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        padded = padded_cells(file, title)
    return read_rows(_records(sheet, padded, reading), reading)


def _records(sheet: Any, padded: dict[int, list[tuple[int, int]]], reading: Reading) -> Iterator[Record]:
    if sheet.start is None:
        raise NoPosts("the sheet is empty")
    numbered = enumerate(sheet.iter_rows(), 1)
    rows = ((number, list(map(_cell, row))) for number, row in numbered if row.count("") < len(row))
    top = list(islice(rows, HEADER_LINES))
    splits = (Split(position, [str(cell).strip() for cell in row]) for position, (_, row) in enumerate(top))
    rules = rules_for_posts(reading.wanted)
    found = find_header(splits, rules)
    header, first_column = Header(found.cells), sheet.start[1]
    for number, row in chain(top[found.position + 1 :], rows):
        for column, width in padded.get(number, ()):
            if 0 <= (at := column - first_column) < len(row) and type(row[at]) is int:
                row[at] = str(row[at]).zfill(width)
        if type(row[0]) is str and (names := header.successor(list(map(str, row)), rules.count_known)):
            header = Header(names)
        else:
            yield Record(number, dict(zip(header.names, row, strict=False)))


def _cell(value: Any) -> Any:
    if type(value) is float and value.is_integer():
        return int(value) if abs(value) < _EXACT_BELOW else f"{value:.14E}"
    return plain(value)
