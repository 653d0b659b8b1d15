"""The times of a table of events, and whether they tell their zone."""

import re
from collections.abc import Sequence
from datetime import UTC, timedelta, timezone
from typing import NamedTuple

import numpy as np
import pandas as pd

from spacy_geosocial.posts.columns import TIME_NAMES, plain_name
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.rows import with_clock
from spacy_geosocial.posts.zones import zone_of_column
from spacy_geosocial.trends.tables import Table

_NAMES = {
    *TIME_NAMES,
    *"valid validtime timehour datelocal timelocal datetimelocal dt when observed observedat".split(),
}
_ENDINGS = ("time", "timestamp", "date", "utc", "gmt")
_CLOCK_NAMES = ("time", "timeofday", "clock", "hour", "hr")
_PARTS = ("year", "month", "day", "hour", "minute")
_OFFSET = re.compile(r":\d\d(?:\.\d+)?(?: ?[AP]M)? ?(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?(?!\d)")
_OF_SOMETHING_ELSE = re.compile("sunrise|sunset|max|min|peak|updated|modified|join|birth|export|download")
_IN_UTC = re.compile(r"(?:(?<![A-Za-z])(?:utc|gmt)|UTC|GMT|Utc)(?! ?[+-])|(?:time|date)utc")
_SAMPLE = 200
_ANY_OTHER_ZONE = timezone(timedelta(minutes=1))


class EventTimes(NamedTuple):
    columns: list[str]
    written: pd.DatetimeIndex  # as the clock in each cell stands, with NaT for an empty one
    exact: pd.DatetimeIndex  # in UTC, with NaT too where neither the cell nor the header gives a zone

    @property
    def unzoned(self) -> np.ndarray:
        return self.written.notna() & self.exact.isna()


def time_columns(table: Table) -> list[str]:
    """All that say when, by their names."""
    keys = {column: plain_name(column) for column in table.columns}
    return [name for name, key in keys.items() if key in {*_NAMES, *_PARTS, *_CLOCK_NAMES} or key.endswith(_ENDINGS)]


def is_duration(table: Table, column: str) -> bool:
    """A travel time or a sunshine time says how long, and not when."""
    return bool(re.search(".time$", plain_name(column))) and _most_match(table, column, r"^\d{1,4}(?:[.,]\d+)?$")


def find_time(table: Table, given: Sequence[str], flag: str) -> list[str]:
    """One column, a date and a time of day, or a year, a month, a day and so on. UTC goes before local time."""
    if given:
        return [table.find(name) or name for name in given]
    named = sorted(time_columns(table), key=lambda name: not _IN_UTC.search(name))
    named = [name for name in named if (key := plain_name(name)) not in _PARTS and not _OF_SOMETHING_ELSE.search(key)]
    dated = [name for name in named if _most_match(table, name, r"\d+[-/. ]+\w+[-/., ]+\d|\d, \d{4}|^\d{5}")]
    if whole := [name for name in dated if _has_hours(table, name)]:
        return whole[:1]
    if dated:
        beside = table.find(None, [plain_name(dated[0]).replace("date", "time"), *_CLOCK_NAMES])
        is_clock = beside and beside not in dated and _most_match(table, beside, r"^\d")
        return [dated[0], beside] if beside and is_clock else dated[:1]
    parts = [table.find(None, [part]) for part in _PARTS]
    if all(parts[:3]):
        return list(filter(None, parts if parts[3] else parts[:3]))
    if unnamed := [name for name in table.columns if _most_match(table, name, r"(?=.*\d{4}).*\d:\d\d")]:
        return unnamed[:1]
    raise table.error(None, f"no column of times among {listed(table.columns)}: name it with {flag}")


def dated_rows(table: Table, column: str) -> Table:
    """Units above the events, and totals and notes below them, have no digit in the time's place."""
    texts, rows = table.texts(column), range(len(table))
    first, last = (next((row for row in way if re.search(r"\d", texts[row])), None) for way in (rows, rows[::-1]))
    if first is None or last is None:
        raise table.error(None, f"{column!r} holds no times")
    return table if last + 1 - first == len(rows) else table.rows(rows[first : last + 1])


def read_times(table: Table, columns: list[str], order: str | None) -> EventTimes:
    texts = (
        table.texts(columns[0]) if len(columns) == 1 else list(map(_joined, *map(table.texts, columns), strict=True))
    )
    name = " ".join(columns)
    name += " (UTC)" * bool(_IN_UTC.search(name) and not zone_of_column(name)[0])  # as in UTCTime
    cells = Table(table.name, {name: texts}, table.lines, prefix=table.prefix)
    times = cells.times(name, UTC, order)
    exact = times.where(times == cells.times(name, _ANY_OTHER_ZONE, order))
    minutes = {text: _minutes_ahead(text) for text in set(texts)}
    shown = times.tz_convert(zone_of_column(name)[0] or UTC).tz_localize(None)
    ahead = pd.to_timedelta(list(map(minutes.get, texts)), unit="min")
    return EventTimes(columns, shown.where(ahead.isna(), times.tz_localize(None) + ahead), exact)


def _minutes_ahead(text: str) -> float:
    found = _OFFSET.search(text)
    return int(found[1] + "1") * (60 * int(found[2]) + int(found[3] or 0)) if found else np.nan


def _joined(*cells: str) -> str:
    """An hour may be written 7, 7.0 or 0700."""
    parts = [cell.removesuffix(".0") for cell in cells]
    day, clock = (parts[0], parts[1:]) if len(parts) == 2 else ("-".join(p.zfill(2) for p in parts[:3]), parts[3:])
    if not all(cells):
        return ""
    if clock and clock[0].isdigit() and len(clock[0]) <= 4:
        hour, minute = divmod(int(clock[0]), 100) if len(clock[0]) > 2 else (clock[0], (*clock, 0)[1])
        clock = [f"{hour:0>2}:{minute:0>2}"]
    return with_clock(day, clock[0]) if clock else day


def _sample(table: Table, column: str) -> list[str]:
    texts = table.texts(column)
    return list(filter(None, texts[:: 1 + len(texts) // _SAMPLE] + texts[:24]))


def _most_match(table: Table, column: str, pattern: str) -> bool:
    texts = _sample(table, column)
    return 2 * sum(bool(re.search(pattern, text[:100])) for text in texts) > len(texts)


def _has_hours(table: Table, column: str) -> bool:
    """A spreadsheet adds midnight to a bare date."""
    texts = (re.sub(r"[T ]00?:00(?::00)?$", "", text) for text in _sample(table, column))
    return any(re.search(r"\d:\d\d|\d{9}|T\d{4}|^\d{5}[.,]\d*[1-9]", text) for text in texts)
