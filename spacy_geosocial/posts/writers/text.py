"""The formats that are text: JSONL, CSV and GeoJSON."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy.tokens import Doc

from spacy_geosocial.posts.post import PLAIN_FACTS
from spacy_geosocial.posts.writers.base import Writer
from spacy_geosocial.posts.writers.columns import (
    JSON_COLUMNS,
    Annotated,
    Row,
    added_fields,
    columns_of,
    json_bytes,
    mention_rows,
    of_post,
    record_of,
    to_json,
    utf8,
)

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠", "'")
# A spreadsheet rounds a long number, so each of these has a twin that cannot be taken for one.
_ID_TWINS = {name: f"{name}_text" for name in ("id", "author_id", "repost_of_id", "reply_to_id")}
_ID_MARK = "id "
MOST_CELL_UNITS = 32_766  # of UTF-16, with room for a leading mark
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_AS_ESCAPES = {ord(mark): f"\\u{ord(mark):04x}" for mark in "=+-@＝＋－＠"}
_PROPERTIES = tuple(columns_of(per_mention=True, source=False))


class JsonlWriter(Writer):
    name = "jsonl"

    def piece(self, records: Sequence[Annotated], docs: Sequence[Doc] = ()) -> bytes:
        return b"".join([json_bytes(self._kept(record)) + b"\n" for record in records])


class CsvWriter(Writer):
    name = "csv"
    is_table = True

    def __init__(self, per_mention: bool = False, source: bool = True) -> None:
        super().__init__(per_mention, source)
        self._header = [name for column in self.columns for name in (column, _ID_TWINS.get(column)) if name]
        self.head = utf8("\ufeff") + _csv([self._header])  # without the mark, Excel takes the system's code page

    def piece(self, records: Sequence[Annotated], docs: Sequence[Doc] = ()) -> bytes:
        return _csv(map(self._cells, self._rows(records)))

    def _cells(self, row: Row) -> Iterable[Any]:
        row |= {twin: _ID_MARK + row[name] for name, twin in _ID_TWINS.items() if row.get(name)}
        if long := [name for name, cell in row.items() if type(cell) is str and len(cell) > MOST_CELL_UNITS // 2]:
            _make_fit(row, long)
        return map(row.get, self._header)


def _make_fit(row: Row, names: list[str]) -> None:
    """Excel spills the rest of an overlong cell into new cells, where it may begin like a formula.

    Text is cut, and kept whole among the added fields. JSON stays whole, with nothing in it that could be run.
    """
    for name in (name for name in names if name not in JSON_COLUMNS):
        whole = row[name]
        row[name] = whole.encode("utf-16-le", "replace")[: 2 * MOST_CELL_UNITS].decode("utf-16-le", "ignore")
        if len(row[name]) < len(whole) and name in ("text", *PLAIN_FACTS) and "added" in row:
            row["added"] = to_json(json.loads(row["added"]) | {name: whole})
    for name in row.keys() & JSON_COLUMNS:
        row[name] = _JSON_STRING.sub(lambda string: string[0].translate(_AS_ESCAPES), row[name])


def _csv(rows: Iterable[Iterable[Any]]) -> bytes:
    """The `csv` module goes a character at a time, which for a whole tweet takes longer than all else here."""
    return b"".join([utf8(",".join(map(csv_cell, row)) + "\r\n") for row in rows])


def csv_cell(value: Any) -> str:
    # Every cell of text is quoted, so a spreadsheet that splits on semicolons finds no formula inside one.
    if isinstance(value, str):
        return '"' + inert(value).replace('"', '""') + '"'
    return "" if value is None else str(value)


def inert(cell: Any) -> Any:
    """A spreadsheet would run a cell that begins like a formula."""
    # A leading mark of its own is doubled, so that `from_csv_row` can tell.
    is_formula = isinstance(cell, str) and (
        cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS)
    )
    return f"'{cell}" if is_formula else cell


def from_csv_row(row: Row) -> Annotated | None:
    """The record that a row of our CSV or Parquet was made from, or None if it is no such row."""
    if "analysis" not in row or "mention_number" not in row:
        return None
    try:
        if "id_text" in row:
            row = {name: cell.removeprefix("'") if isinstance(cell, str) else cell for name, cell in row.items()}
            row |= {name: row.pop(twin).removeprefix(_ID_MARK) for name, twin in _ID_TWINS.items() if twin in row}
        return record_of(row)
    except ValueError, TypeError, LookupError, AttributeError, RecursionError:
        return None


class GeoJsonWriter(Writer):
    name = "geojson"
    head, joint, tail = b'{"type":"FeatureCollection","features":[', b",", b"\n]}\n"

    def piece(self, records: Sequence[Annotated], docs: Sequence[Doc] = ()) -> bytes:
        return b",".join([b"\n" + json_bytes(feature) for record in records for feature in self._features(record)])

    def _features(self, record: Annotated) -> Iterator[dict[str, Any]]:
        """One for each mention. A post with none, and a mention with no place, have no geometry but are kept."""
        nested = {"added": added_fields(record) or None} | ({"source": record.get("source")} if self.source else {})
        for row in list(mention_rows(record)) or [of_post(record)]:
            point = {"type": "Point", "coordinates": [row["lon"], row["lat"]]} if "lon" in row else None
            properties = dict(zip(_PROPERTIES, map(row.get, _PROPERTIES), strict=True))
            yield {"type": "Feature", "geometry": point, "properties": properties | nested}
