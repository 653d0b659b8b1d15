"""A user's series: values by hour, day, week or month."""

import calendar
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.zones import zone_named
from spacy_geosocial.trends.periods import Periods, label
from spacy_geosocial.trends.series_dates import WEEK_NAMES, Dates, read_dates
from spacy_geosocial.trends.tables import Table, read_table

_NO_VALUES = ("year", "month", "day", "id", "index", *WEEK_NAMES)
_LABELS_BY_WEEKDAY: dict[int, str] = {calendar.MONDAY: "starting", calendar.SATURDAY: "ending"}


@dataclass(frozen=True)
class SeriesOptions:
    """What is left out is found in the file."""

    date_column: str | None = None
    value_columns: Sequence[str] = ()
    where: Mapping[str, str] = field(default_factory=dict)  # only the rows with these values in these columns
    split_column: str | None = None  # of a long table: each of its values names a series
    weeks: str | None = None  # starting or ending on the date that is given, or numbered as iso or mmwr
    date_order: str | None = None
    decimal: str | None = None  # "." or ","
    encoding: str | None = None
    timezone: str | None = None


class DatedSeries(NamedTuple):
    values: pd.DataFrame  # by the start of each period from the first to the last, with NaN in the gaps
    periods: Periods
    notes: list[str]  # how it was read


def read_series(path: Path | str, options: SeriesOptions | None = None, several: bool = False) -> DatedSeries:
    """The length of its periods is found from its dates. It has one column, unless `several`."""
    options = options or SeriesOptions()
    dates, values = _read(path, options, several)
    periods, starts = _periods(dates, values.index, options.weeks, zone_named(options.timezone))
    numbers = periods.numbers(starts)
    values = values.set_axis(periods.starts(numbers)).reindex(periods.span(numbers[0], numbers[-1]))
    values = values.loc[values.first_valid_index() : values.last_valid_index()]
    unit = f"{periods.unit}s" + f" from {calendar.day_name[periods.week_start]}" * (periods.unit == "week")
    note = f"the series is {listed(list(values))} by {listed(dates.columns)}, in {unit}, {_extent(values.index)}"
    return DatedSeries(values, periods, [note])


def read_dated(path: Path | str, options: SeriesOptions | None = None, several: bool = False) -> pd.DataFrame:
    """The values in order of their own times, however these are spaced."""
    return _read(path, options or SeriesOptions(), several)[1]


def _read(path: Path | str, options: SeriesOptions, several: bool) -> tuple[Dates, pd.DataFrame]:
    table = read_table(path, options.encoding, "series-").where(options.where)
    dates = read_dates(table, options.date_column, zone_named(options.timezone), options.date_order, options.weeks)
    table, split = dates.table, dates.table.find(options.split_column)
    columns = _value_columns(table, options.value_columns, [*dates.columns, split], several and not split)
    groups = table.texts(split) if split else [""] * len(table)
    _check_repeats(dates, groups)
    values = pd.DataFrame({column: table.numbers(column, options.decimal) for column in columns}, dates.times)
    if split:
        values = values.assign(group=groups).pivot(columns="group", values=columns[0]).rename_axis(columns=None)
    if empty := [column for column in values if values[column].isna().all()]:
        raise table.error(None, f"{empty[0]!r} has no values")
    return dates, values.sort_index().rename_axis("period")


def _value_columns(table: Table, given: Sequence[str], taken: list[str | None], several: bool) -> list[str]:
    if given:
        columns = list(dict.fromkeys(table.find(name) or name for name in given))
    else:
        taken = [*taken, *(table.find(None, [name]) for name in _NO_VALUES)]
        columns = [name for name in table.columns if name not in taken and table.holds_numbers(name)]
        columns = [name for name in columns if not _numbers_rows(table.texts(name))] or columns
    if not columns:
        raise table.error(None, f"none of its columns, {listed(table.columns)}, holds values that are numbers")
    if len(columns) > 1 and not several:
        raise table.error(None, f"choose one of {listed(columns)} with --value-column")
    return columns


def _numbers_rows(texts: list[str]) -> bool:
    """As the first column does that pandas and R write."""
    return texts[0] in ("0", "1") and texts == [str(row + int(texts[0])) for row in range(len(texts))]


def _check_repeats(dates: Dates, groups: list[str]) -> None:
    keys, table = pd.MultiIndex.from_arrays([dates.times, groups]), dates.table
    if keys.is_unique:
        return
    row = int(keys.duplicated().argmax())
    first = list(keys).index(keys[row])
    differing = [
        name for name, texts in table.cells.items() if texts[row] != texts[first] and name not in dates.columns
    ]
    kinds = [name for name in differing if not table.holds_numbers(name)]
    remedy = (
        f'choose rows, as with --where "{kinds[0]}={table.texts(kinds[0])[first]}"' if kinds else "keep one of them"
    )
    written = " ".join(table.texts(column)[row] for column in dates.columns)
    raise table.error(row, f"the date {written} is repeated from line {table.lines[first]}: {remedy}")


def _periods(
    dates: Dates, times: pd.DatetimeIndex, weeks: str | None, zone: tzinfo
) -> tuple[Periods, pd.DatetimeIndex]:
    """With a time that lies in each row's period."""
    table = dates.table
    if len(times) < 2:
        raise table.error(None, "the series is too short: it has one date")
    steps = (times[1:] - times[:-1]).total_seconds().to_numpy()
    if times.tz is not None:
        days = times.tz_localize(None).normalize()
        if days.is_unique:
            return _periods(dates, days, weeks, zone)
        if not np.diff(Periods("hour", zone).numbers(times)).all():
            raise table.error(None, "it has several values in one hour: give one for each hour, day, week or month")
        return Periods("hour", zone), times
    usual, in_months = np.median(steps) / 86_400, np.diff(Periods("month").numbers(times))
    if usual >= 28 and in_months.min() > 1:
        raise table.error(None, "its dates are months apart, and a series is by hour, day, week or month")
    if dates.unit == "month" or (dates.unit is None and usual >= 28 and in_months.all()):
        return Periods("month", zone), times
    if usual < 7 or (usual > 7 and times.day_of_week.nunique() > 1):
        return Periods("day", zone), times
    weekday = int(np.bincount(times.day_of_week).argmax())
    if len(odd := times[times.day_of_week != weekday]):
        row = int((dates.times.date == odd[0].date()).argmax())
        raise table.error(row, f"{label(odd[0])} is no {calendar.day_name[weekday]}, as the other weeks' dates are")
    if not dates.weeks and _week_labels(dates, weeks, weekday) == "ending":
        weekday = (weekday + 1) % 7
    return Periods("week", zone, weekday), times


def _week_labels(dates: Dates, given: str | None, weekday: int) -> str:
    """Whether a week goes by its first day or by its last. Sunday is as often one as the other."""
    heading = dates.columns[0].lower()
    ends, starts = (
        re.search(r"(?<![a-z])end|weekend|w/e", heading),
        re.search("start|begin|commenc|w/c|week.?of", heading),
    )
    named = "ending" if ends else "starting" if starts else _LABELS_BY_WEEKDAY.get(weekday)
    if found := (given if given in ("starting", "ending") else named):
        return found
    day = calendar.day_name[weekday]
    cause = f"its dates are {day}s, which may start weeks or end them: give --weeks starting or --weeks ending"
    raise dates.table.error(None, cause)


def _extent(index: pd.DatetimeIndex) -> str:
    return f"from {label(index.min())} to {label(index.max())}"


def check_overlap(known: pd.DatetimeIndex, posts: pd.DatetimeIndex, least: int) -> None:
    """That at least so many periods have both a value of the series and posts."""
    if len(known) < least:
        raise GeosocialError(f"the series is too short: it has {len(known)} values, and {least} are needed")
    if not len(posts):
        raise GeosocialError("no period has posts")
    extents = f"the series runs {_extent(known)}, and the posts {_extent(posts)}"
    shared = len(known.intersection(posts))
    if not shared and known.min() <= posts.max() and posts.min() <= known.max():
        raise GeosocialError(f"the series does not overlap the posts: no period has both, though {extents}")
    if not shared:
        raise GeosocialError(f"the series does not overlap the posts: {extents}")
    if shared < least:
        cause = f"{shared} periods have both a value and posts, and {least} are needed"
        raise GeosocialError(f"the overlap is too short: {cause}; {extents}")
