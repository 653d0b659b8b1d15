"""The dates of a series' rows: days, ranges of days, months, or years with numbered weeks."""

import re
from datetime import UTC, date, timedelta, tzinfo
from typing import NamedTuple

import pandas as pd

from spacy_geosocial.posts.columns import TIME_NAMES
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.times import Times
from spacy_geosocial.trends.table_numbers import MISSING
from spacy_geosocial.trends.tables import Table

WEEK_NAMES = "week weeknumber weekno weeknum wk mmwrweek epiweek isoweek yearweek".split()
_YEAR_NAMES = "year yr mmwryear epiyear isoyear".split()
_DATE_NAMES = [
    *"date day weekending weekendingdate weekend weekstarting weekstart weekbeginning weekcommencing".split(),
    *WEEK_NAMES,
    *"month period timeperiod ds".split(),
]
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"
_PART = r"(?P<part>\d\d?|[a-z]{3,9})"
_MARK = r"(?P<mark>[ ./_,-]*(?:w|wk|week|m)?[ .]*)"
_YEAR_AND_PART = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (_YEAR + _MARK + _PART, rf"(?P<mark>(?:w|wk|week)? ?){_PART}[ ./,-]+{_YEAR}")
]
_RANGE = re.compile(r"(.*\d{4}.*?) (?:-|–|to) .*\d{4}.*|(\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d")
_OFFSET = re.compile(r"(?<=:\d\d)(?:\.0+)? ?(?:Z|UTC|[+-]\d\d:?\d\d)$")


class Dates(NamedTuple):
    table: Table  # without its notes and totals
    columns: list[str]
    times: pd.DatetimeIndex  # with a zone only where the rows have times of day
    unit: str | None = None  # where the labels name it
    weeks: str | None = None  # what the labels were taken for: starting, iso or mmwr


def read_dates(table: Table, given: str | None, zone: tzinfo, order: str | None, weeks: str | None) -> Dates:
    columns = _date_columns(table, given)
    table = _dated_rows(table, columns)
    labels = [" ".join(cells).strip("'") for cells in zip(*map(table.texts, columns), strict=True)]
    if len(columns) > 1:
        labels = [re.sub(r"[.,]0+\b", "", text) for text in labels]  # pandas saves 2014 as 2014.0 beside a gap
    if len(columns) == 3:
        labels = [text.replace(" ", "-") for text in labels]
        labels = [re.sub(r"-(\d)\b", r"-0\1", text) for text in labels]
    parts = list(map(_year_and_part, labels))
    if len(columns) == 2 or 2 * sum(map(bool, parts)) > len(parts):
        if None in parts:
            row = parts.index(None)
            raise table.error(row, f"{labels[row][:40]!r} is no year with a week or a month, as the other rows have")
        return _numbered(table, columns, list(filter(None, parts)), weeks)
    if all(re.fullmatch(r"\d{4}(?:\W?Q[1-4])?|Q[1-4]\W?\d{4}", text) for text in labels):
        raise table.error(0, f"{labels[0]!r} is a year or a quarter, and a series is by hour, day, week or month")
    ranges = list(map(_RANGE.fullmatch, labels))
    labels = [found[1] or found[2] if found else text for found, text in zip(ranges, labels, strict=True)]

    def read(texts: list[str], zone: tzinfo) -> pd.DatetimeIndex:
        return Table(table.name, {columns[0]: texts}, table.lines, prefix=table.prefix).times(columns[0], zone, order)

    # Days are taken as they are written, whatever the zone, and so are days that all have one time on the clock.
    written = read([_OFFSET.sub("", text) for text in labels], UTC).tz_localize(None)
    if (written - written.normalize()).nunique() == 1:
        return Dates(table, columns, written.normalize(), weeks="starting" if all(ranges) else None)
    return Dates(table, columns, _second_passes(read(labels, zone).tz_convert(zone), labels))


def _second_passes(times: pd.DatetimeIndex, labels: list[str]) -> pd.DatetimeIndex:
    """When the clocks go back, a time with no offset comes twice, and the second is the later."""
    again = times.duplicated("first" if times[0] <= times[-1] else "last")
    moments = list(times)
    for row in again.nonzero()[0]:
        if not _OFFSET.search(labels[row]):
            moments[row] = times[row].to_pydatetime().replace(fold=1).astimezone(UTC).astimezone(times.tz)
    return pd.DatetimeIndex(pd.to_datetime(moments, utc=True)).tz_convert(times.tz) if again.any() else times


def _date_columns(table: Table, given: str | None) -> list[str]:
    year = table.find(None, _YEAR_NAMES)
    usual = [*_DATE_NAMES, *(name for name in table.columns if re.search("(?<!up)date", name.lower())), *TIME_NAMES]
    named = [table.find(given)] if given else [table.find(None, [name]) for name in usual]
    if whole := next((column for column in filter(None, named) if _holds_dates(table, column)), None):
        return [whole]
    week, month, day = (table.find(None, names) for names in (WEEK_NAMES, ["month"], ["day"]))
    if year and given is None and month and day:
        return [year, month, day]
    if year and (part := table.find(given) or week or month) and part != year:
        return [year, part]
    others = (column for column in table.columns if _holds_dates(table, column, surely=True))
    if column := table.find(given) or next(others, None) or next(filter(None, named), year):
        return [column]
    raise table.error(None, f"no column of dates among {listed(table.columns)}: name it with --date-column")


def _holds_dates(table: Table, column: str, surely: bool = False) -> bool:
    """A plain number is `surely` no date, though a column headed "date" may hold a spreadsheet's or Unix time."""
    times, sample = Times(UTC, "mdy", None), [text for text in table.texts(column)[:20] if text]
    texts = [text for text in sample if not (surely and re.fullmatch(r"\d{1,7}|\d{9,}|\d*[.,]\d*", text))]
    dates = [text for text in texts if _year_and_part(text) or _RANGE.fullmatch(text) or times.parse(text)]
    return 2 * len(dates) > len(sample)


def _dated_rows(table: Table, columns: list[str]) -> Table:
    """Titles, totals and notes have no digit in the date's place, or come last and have nothing beside it."""
    texts = table.texts(columns[0])
    filled = [sum(map(bool, cells)) for cells in zip(*table.cells.values(), strict=True)]
    dated = [row for row, text in enumerate(texts) if re.search(r"\d", text)]
    while dated and re.search(r"[^\W\d]{2}|[*©]", texts[dated[-1]]) and not _is_date(texts[dated[-1]]):
        dated.pop()
    if not dated:
        raise table.error(None, f"{columns[0]!r} holds no dates: name their column with --date-column")
    for row in sorted(set(range(dated[0], dated[-1])) - set(dated)):
        if texts[row].lower() in MISSING and filled[row] > bool(texts[row]):
            raise table.error(row, "it has no date")
    return table.rows(dated)


def _is_date(text: str) -> bool:
    found = _RANGE.fullmatch(text)
    first = found[1] or found[2] if found else text
    return bool(_year_and_part(text) or Times(UTC, "mdy", None).parse(first))


def _year_and_part(text: str) -> re.Match[str] | None:
    found = _YEAR_AND_PART[0].fullmatch(text) or _YEAR_AND_PART[1].fullmatch(text)
    is_number = text.isdigit() and len(text) != len("202403")
    return found if found and not is_number and (found["part"].isdigit() or _month(found["part"])) else None


def _month(name: str) -> int:
    return _MONTHS.index(name[:3].lower()) + 1 if name[:3].lower() in _MONTHS else 0


def _numbered(table: Table, columns: list[str], labels: list[re.Match[str]], weeks: str | None) -> Dates:
    years, parts = [int(found["year"]) for found in labels], [found["part"] for found in labels]
    if all(found["mark"] in ".," and found["mark"] for found in labels) and not set(parts) & {
        *"6789",
        "10",
        "20",
        "30",
    }:
        parts = [part.ljust(2, "0") for part in parts]  # a spreadsheet saves 2013.40 as 2013.4
    numbers = [_month(part) or int(part) for part in parts]
    heading, is_iso = " ".join(columns).lower(), all(found["mark"] in ("-W", "W") for found in labels)
    says_weeks = weeks or re.search("week|wk", heading) or "w" in labels[0]["mark"].lower()
    if "month" in heading or not parts[0].isdigit() or (max(numbers) <= 12 and not says_weeks):
        if wrong := [row for row, number in enumerate(numbers) if not 1 <= number <= 12]:
            raise table.error(wrong[0], f"there is no month {numbers[wrong[0]]}")
        return Dates(
            table, columns, pd.DatetimeIndex(list(map(date, years, numbers, [1] * len(years), strict=True))), "month"
        )
    pairs = list(zip(years, numbers, strict=True))
    if weeks not in ("iso", "mmwr"):
        named = "mmwr" if re.search("mmwr|epi", heading) else "iso" if "iso" in heading else None
        weeks = named or _numbering_shown(pairs) or ("iso" if is_iso else None)
    if weeks is None:
        cause = (
            "weeks are numbered in two ways: give --weeks iso (from Monday) or --weeks mmwr (the CDC's, from Sunday)"
        )
        raise table.error(None, cause)
    for row, (year, week) in enumerate(pairs):
        if not 1 <= week <= _weeks_in(year, weeks):
            raise table.error(row, f"{year} has no {weeks.upper()} week {week}: check the row, and --weeks")
    starts = [_first_week(year, weeks) + timedelta(weeks=week - 1) for year, week in pairs]
    return Dates(table, columns, pd.DatetimeIndex(starts), "week", weeks)


def _first_week(year: int, numbering: str) -> date:
    """In both, it is the week that holds 4 January."""
    fourth = date(year, 1, 4)
    return fourth - timedelta((fourth.weekday() + (numbering == "mmwr")) % 7)


def _weeks_in(year: int, numbering: str) -> int:
    return (_first_week(year + 1, numbering) - _first_week(year, numbering)).days // 7


def _numbering_shown(pairs: list[tuple[int, int]]) -> str | None:
    """The two give a week 53 to different years."""
    long_years = {year for year, week in pairs if week == 53}
    possible = [name for name in ("iso", "mmwr") if all(_weeks_in(year, name) == 53 for year in long_years)]
    return possible[0] if len(possible) == 1 else None
