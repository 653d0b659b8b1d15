"""Times as exports and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from functools import partial

from dateutil import parser

TWITTER_EPOCH_MS = 1288834974657
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_SPREADSHEET_DAYS = (25_569, 80_000)  # 1970 to 2119
_UNIX_SECONDS = (1e8, 1e10)
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PDT": -7, "CET": 1, "CEST": 2, "AEST": 10}
# dateutil reads "GMT+2" as POSIX does, two hours behind; people mean two hours ahead.
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
# Whatever a value leaves out, dateutil takes from a default. Two defaults show whether it did.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)


def parse_time(value: str, date_order: Callable[[str], str]) -> datetime | None:
    """The time in UTC, or None if it is none. `date_order` is asked only about a date that could be read both ways."""
    value = value.strip().strip("'")
    numeric = _NUMERIC_DATE.search(value)
    order = (_order_shown(numeric) or date_order(value)) if numeric else ""
    try:
        if _NUMBER.fullmatch(value) and not (value.isdigit() and len(value) in (8, 14)):  # those are 20240325
            return _from_number(float(value.replace(",", ".")))
        time = _from_words(value, order)
        return time and time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    except (ValueError, ArithmeticError):
        return None


def find_date_order(values: Iterable[str]) -> str | None:
    """The order that the telling dates show, if they agree."""
    orders = {
        _order_shown(date) for date in map(_NUMERIC_DATE.search, values) if date and int(date[1]) != int(date[3])
    } - {None}
    return orders.pop() if len(orders) == 1 else None


def time_of_tweet(post_id: str) -> datetime | None:
    """Since November 2010, a tweet's id begins with the millisecond at which it was made."""
    if not (post_id.isascii() and post_id.isdigit() and 16 <= len(post_id) <= 19):
        return None
    time = datetime.fromtimestamp(((int(post_id) >> 22) + TWITTER_EPOCH_MS) // 1000, UTC)
    return time if time <= datetime.now(UTC) else None


def _order_shown(date: re.Match[str]) -> str | None:
    first, second = int(date[1]), int(date[3])
    if date[2] == "-" and len(date[4]) == 2:
        return None  # "20-01-25" may as well begin with its year
    if second > 12 or first == second:
        return "mdy"
    # Nobody who writes the month first writes it with dots.
    return "dmy" if first > 12 or date[2] == "." else None


def _from_number(number: float) -> datetime | None:
    if _SPREADSHEET_DAYS[0] <= number < _SPREADSHEET_DAYS[1]:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if _UNIX_SECONDS[0] <= number / per_second < _UNIX_SECONDS[1]:
            return datetime.fromtimestamp(number / per_second, UTC)
    return None


def _from_words(value: str, order: str) -> datetime | None:
    try:
        return datetime.fromisoformat(value)
    except ValueError:
        value = _ZONE_BEFORE_OFFSET.sub("", value)
    parse = partial(parser.parse, value, dayfirst=order == "dmy", yearfirst=order == "ymd", tzinfos=_zone)
    time = parse(default=_DEFAULTS[0])
    may_be_default = time.year == _DEFAULTS[0].year or time.month == 1 or time.day == 1
    if may_be_default and time != parse(default=_DEFAULTS[1]):
        return None
    return time


def _zone(name: str | None, offset: int | None) -> int:
    """A name that stands for several zones, such as CST or IST, makes the time unreadable rather than wrong."""
    if offset is None and name is not None and name not in _ZONE_HOURS:
        raise ValueError(f"unknown time zone {name}")
    return offset if offset is not None else 3600 * _ZONE_HOURS.get(name or "", 0)
