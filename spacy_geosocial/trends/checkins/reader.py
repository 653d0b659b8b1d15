"""A user's table of check-ins."""

import re
from collections.abc import Sequence
from datetime import UTC
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd

from spacy_geosocial.posts.columns import plain_name
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.values import as_id, is_rounded
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.trends.event_times import EventTimes, dated_rows, find_time, read_times, time_columns
from spacy_geosocial.trends.table_numbers import MISSING
from spacy_geosocial.trends.tables import Table, read_table

# The likeliest first. Broad kinds go before narrow ones, which have too few check-ins an hour to forecast.
KIND_NAMES = (
    "kind uppercategory rootcategory topcategory venuekind venuecategory venuecategoryname poicategoryname poicategory "
    "categoryname category venuetype placetype placecategory type venuecategoryid poicategoryid categoryid"
).split()
USER_NAMES = "userid user uid authorid author username screenname personid person visitor customerid customer".split()
_OFFSET_NAMES = ("timezoneoffset", "utcoffset", "tzoffset")
_FOURSQUARE_COLUMNS = "user venue category_id category lat lon timezone_offset utc_time".split()
_OFFSET_MINUTES = 14 * 60
_NOBODY = ("", "NA", "N/A", "NaN", "null", "NULL")


def read_checkins(
    *paths: Path | str,
    user_column: str | None = None,
    kind_column: str | None = None,
    time_column: Sequence[str] | str = (),
    timezone: str | None = None,
    input_timezone: str | None = None,
    date_order: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """`time`, `kind`, and where the files have them `user` and `clock`, the local time. An empty cell is missing.

    With a `timezone`, its clock is everyone's. Times that give no zone are in `input_timezone`, else in `timezone`.
    """
    frames, named = [], [time_column] if isinstance(time_column, str) else time_column
    for path in paths:
        table = _with_header(read_table(path, encoding))
        kind, user = table.find(kind_column, KIND_NAMES), table.find(user_column, USER_NAMES)
        if kind is None:
            cause = f"no column of kinds of venue among {listed(table.columns)}: name it with --kind-column"
            raise table.error(None, cause)
        when = find_time(table, named, "--time-column")
        table = dated_rows(table, when[0])
        times = read_times(table, when, date_order)
        if source := input_timezone or timezone:
            times = _in_zone(times, source)
        if timezone:
            frame = pd.DataFrame({"time": times.exact.tz_convert(zone_named(timezone))})
        else:
            frame = pd.DataFrame(_own_clocks(table, times, date_order))
        frame["kind"] = list(map(_kind, table.texts(kind)))
        frames.append(frame.assign(user=_users(table, user)) if user else frame)
        if frames[0].columns.size != frames[-1].columns.size:
            raise table.error(None, f"it and {paths[0]} differ: both or neither must have users, and time zones")
    checkins = pd.concat(frames, ignore_index=True)
    spellings = {kind.casefold(): kind for kind in checkins["kind"].value_counts().index[::-1]}
    checkins["kind"] = checkins["kind"].map(lambda kind: spellings[kind.casefold()], na_action="ignore")
    return checkins


def _with_header(table: Table) -> Table:
    """The public Foursquare files of Yang et al. have none."""
    is_foursquare = table.columns == [f"column {number + 1}" for number in range(len(_FOURSQUARE_COLUMNS))]
    if is_foursquare and re.fullmatch("[0-9a-f]{24}", table.texts("column 3")[0]):
        return Table(table.name, dict(zip(_FOURSQUARE_COLUMNS, table.cells.values(), strict=True)), table.lines)
    return table


def _kind(text: str) -> str | None:
    return None if text.lower() in MISSING else normalize("NFC", " ".join(text.split()))


def _users(table: Table, column: str) -> list[str | None]:
    texts = table.texts(column)
    if rounded := next(filter(is_rounded, texts), None):
        cause = f"a spreadsheet has rounded the id {rounded}, so users would be merged: export {column!r} as text"
        raise table.error(texts.index(rounded), cause)
    return [None if text in _NOBODY else normalize("NFC", as_id(text)) for text in texts]


def _in_zone(times: EventTimes, name: str) -> EventTimes:
    local = times.written.tz_localize(zone_named(name), np.ones(len(times.written), bool), "shift_forward")
    return times._replace(exact=times.exact.where(~times.unzoned, local.tz_convert(UTC)))


def _own_clocks(table: Table, times: EventTimes, order: str | None) -> dict[str, pd.Index]:
    exact, clock = times.exact, times.written
    if offset := table.find(None, _OFFSET_NAMES):
        if times.unzoned.any() and "local" not in plain_name(times.columns[0]):
            cause = (
                f"the times beside {offset!r} may be UTC or local: give --input-timezone UTC, or head them 'local time'"
            )
            raise table.error(None, cause)
        ahead = _offsets(table, offset)
        exact = exact.where(~times.unzoned, (clock - ahead).tz_localize(UTC))
        return {"time": exact, "clock": exact.tz_localize(None) + ahead}
    if exact.isna().all():
        return {"time": clock}
    if times.unzoned.any():
        raise table.error(int(times.unzoned.argmax()), "this time has no zone, as others have: give --input-timezone")
    if local := [name for name in time_columns(table) if "local" in name.lower() and name not in times.columns]:
        clock = read_times(table, local[:2] if len(times.columns) == 2 else local[:1], order).written
    return {"time": exact, "clock": clock}


def _offsets(table: Table, column: str) -> pd.TimedeltaIndex:
    """They are hours, minutes or seconds, as their size shows, or written as -05:00."""
    texts = table.texts(column)
    if any(re.search(r":|^[+-]0\d{3}$", text) for text in texts):
        offsets = {text: zone_named(text).utcoffset(None) for text in set(texts) if text}
        return pd.to_timedelta(list(map(offsets.get, texts)))
    numbers = table.numbers(column)
    sizes = np.abs(numbers[np.abs(numbers) > 0])
    usual = np.median(sizes) if len(sizes) else 0
    return pd.to_timedelta(numbers, unit="h" if usual <= 14 else "min" if usual <= _OFFSET_MINUTES else "s")
