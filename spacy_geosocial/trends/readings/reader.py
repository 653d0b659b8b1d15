"""A user's table of readings, with the stations' positions in it or in a second one."""

from collections.abc import Collection, Sequence
from datetime import tzinfo
from pathlib import Path

import numpy as np
import pandas as pd

from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.trends.event_times import EventTimes, dated_rows, find_time, is_duration, read_times, time_columns
from spacy_geosocial.trends.readings.station_list import locate
from spacy_geosocial.trends.readings.stations import KEYS, are_daily
from spacy_geosocial.trends.table_numbers import MISSING
from spacy_geosocial.trends.tables import Table, read_table

PREFIX = "readings-"
SENTINELS = (-999, -999.9, -9999, -9999.9, -99999)  # what loggers write for a missing number


def read_readings(
    path: Path | str,
    stations: Path | str | None = None,
    *,
    timezone: str | None = None,
    values: Sequence[str] = (),
    labels: Collection[str] = (),
    missing: Collection[str] = (),
    station_column: str | None = None,
    time_column: Sequence[str] | str = (),
    date_order: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """As `join_readings` takes them. `timezone` is needed unless the times give theirs.

    `values` are the columns to read, by default all the others. `labels` are kept as text. `missing` are further marks
    of a missing value.
    """
    table = read_table(path, encoding, PREFIX)
    when = find_time(table, [time_column] if isinstance(time_column, str) else time_column, f"--{PREFIX}time-column")
    table = dated_rows(table, when[0])
    places, taken = locate(table, read_table(stations, encoding, PREFIX) if stations else None, station_column)
    frame = places.assign(time=_in_zone(table, read_times(table, when, date_order), places, timezone))
    taken += [*when, *KEYS, *(name for name in time_columns(table) if not is_duration(table, name))]
    taken += [name for name in table.columns if _is_unnamed(table, name)]
    as_text = [table.find(name) for name in labels]
    columns = [table.find(name) or name for name in values] or [name for name in table.columns if name not in taken]
    if twice := [name for name in columns if name in frame]:
        raise table.error(None, f"{listed(twice)} cannot be a value: it tells where or when a reading was taken")
    marks = {"m", *MISSING, *(mark.lower() for mark in missing)}
    return frame.assign(**{name: _values(table, name, name in as_text, marks, decimal) for name in columns})


def _is_unnamed(table: Table, column: str) -> bool:
    """As the row numbers are that pandas and R save, and what follows a separator at each line's end."""
    is_blank = column.startswith("column ") and not any(table.texts(column))
    return is_blank or column in ("column 1", "Unnamed: 0")


def _values(table: Table, column: str, is_text: bool, marks: set[str], decimal: str | None) -> pd.Series:
    texts = table.texts(column)
    cells = ["" if text.lower() in marks else text for text in texts]
    blanked = Table(table.name, {column: cells}, table.lines, table.delimiter)
    if any(cells) and (is_text or not blanked.holds_numbers(column)):
        return pd.Series([text or None for text in texts])
    numbers = pd.Series(blanked.numbers(column, decimal))
    return numbers.mask(numbers.isin(SENTINELS))


def _in_zone(table: Table, times: EventTimes, places: pd.DataFrame, name: str | None) -> pd.DatetimeIndex:
    written, is_daily, flag = times.written, are_daily(times.written.dropna()), f"--{PREFIX}timezone"
    if name is None:
        # Stations keep UTC, local time or standard time all year, and a wrong guess would be hours out unseen.
        if times.unzoned.any() or (is_daily and not written.equals(times.exact.tz_localize(None))):
            cause = f"the times in {listed(times.columns)} need their zone: give {flag}, as UTC or America/Chicago"
            raise table.error(None, cause)
        return times.exact
    zone = zone_named(name)
    if is_daily:  # they are dates, whatever offset an export has put on them
        return written.tz_localize(zone, np.ones(len(written), bool), "shift_forward")
    local = written.tz_localize(zone, ~_after_going_back(written, places, zone), "NaT")
    if len(skipped := np.flatnonzero(times.unzoned & local.isna())):
        offset = (written[skipped[0]] - pd.Timedelta(days=1)).tz_localize(zone).isoformat()[-6:]
        cause = f"clocks in {name} skipped {written[skipped[0]]}: if the stations keep standard time all year, give"
        raise table.error(int(skipped[0]), f"{cause} {flag} UTC{offset}")
    return local.where(times.unzoned, times.exact.tz_convert(zone))


def _after_going_back(written: pd.DatetimeIndex, places: pd.DataFrame, zone: tzinfo) -> np.ndarray:
    """In the hour that comes twice, the order of a station's rows shows which readings are from its second pass."""
    dated, twice = written.dropna(), written.notna() & written.tz_localize(zone, "NaT", "shift_forward").isna()
    rows = places.assign(time=written, day=written.normalize())[twice]
    rows = rows[::-1] if len(dated) and dated[0] > dated[-1] else rows
    night = rows.groupby([*places, "day"], dropna=False).ngroup()
    has_gone_back = (rows["time"] <= rows["time"].groupby(night).shift()).groupby(night).cummax()
    # A file that is sorted by the clock has the two passes mixed, and only its pairs can be told apart.
    is_later = rows.duplicated().where(rows.duplicated(keep=False), has_gone_back)
    return is_later.reindex(places.index, fill_value=False).to_numpy(bool)
