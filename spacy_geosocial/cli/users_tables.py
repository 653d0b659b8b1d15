"""The tables of known homes and of ties that `geosocial users` takes."""

import math
import re
from pathlib import Path

from spacy_geosocial.posts.columns import OTHER_NAMES
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.values import as_id, is_rounded
from spacy_geosocial.trends.table_numbers import decimal_shown
from spacy_geosocial.trends.tables import Table, read_table
from spacy_geosocial.users.user import Point

_USER_NAMES = ["user", *OTHER_NAMES["author_id"].split(), *OTHER_NAMES["author"].split(), "source", "id", "name"]
_FRIEND_NAMES = "friend friendid target to follows following followee contact".split()
_COUNT_NAMES = "count weight times".split()
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def read_homes(path: Path, encoding: str | None) -> dict[str, Point]:
    """A row with no coordinates is a home that is not known."""
    table = read_table(path, encoding)
    names = _names(table, _USER_NAMES)
    lats, lons = (_numbers(table, _column(table, [axis, *OTHER_NAMES[axis].split()])) for axis in ("lat", "lon"))
    homes: dict[str, Point] = {}
    for row, (name, lat, lon) in enumerate(zip(names, lats, lons, strict=True)):
        if math.isnan(lat) and math.isnan(lon):
            continue
        if math.isnan(lat + lon):
            raise table.error(row, "the home has only one of its latitude and longitude")
        if not (abs(lat) <= 90 and abs(lon) <= 180):
            raise table.error(row, f"{lat:g}, {lon:g} is no latitude and longitude")
        if not name:
            raise table.error(row, "the home has no user")
        if homes.setdefault(name, (lat, lon)) != (lat, lon):
            raise table.error(row, f"{name[:40]!r} has another home above")
    return homes


def read_ties(path: Path, encoding: str | None) -> list[tuple[str, str, float]]:
    table = read_table(path, encoding, known=[*_USER_NAMES, *_FRIEND_NAMES])
    counts = [1.0] * len(table)
    if column := table.find(None, _COUNT_NAMES):
        texts = table.texts(column)
        if not decimal_shown(texts) and (doubtful := next(filter(_THOUSANDS.fullmatch, texts), None)):
            raise table.error(texts.index(doubtful), f"{doubtful!r} can be read in two ways: write no thousands mark")
        counts = [1.0 if math.isnan(count) else count for count in _numbers(table, column)]
    if min(counts) < 0:
        raise table.error(counts.index(min(counts)), "a count must be 0 or more")
    ties = zip(_names(table, _USER_NAMES), _names(table, _FRIEND_NAMES), counts, strict=True)
    return [(user, friend, count) for user, friend, count in ties if user and friend]


def _column(table: Table, usual: list[str]) -> str:
    if (column := table.find(None, usual)) is None:
        raise table.error(None, f"no column {usual[0]!r} among {listed(table.columns)}")
    return column


def _names(table: Table, usual: list[str]) -> list[str]:
    names = list(map(as_id, table.texts(_column(table, usual))))
    if rounded := next(filter(is_rounded, names), None):
        raise table.error(names.index(rounded), f"a spreadsheet has rounded the id {rounded}: save the ids as text")
    return names


def _numbers(table: Table, column: str) -> list[float]:
    """Degrees have no thousands, so 34,746 has a decimal comma."""
    texts = table.texts(column)
    mark = decimal_shown(texts) or ("," if any("," in text for text in texts) else ".")
    return table.numbers(column, mark).tolist()
