"""Times as exports and spreadsheets write them."""

import re
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.memo import Memo
from spacy_geosocial.posts.zones import ZONE_HOURS

TWITTER_EPOCH_MS = 1288834974657
_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d{1,2})([/.-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
_CLOCK = re.compile(
    r"(?<![\d:+-])([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?![\d:])(?:\s?([apAP])\.?[mM]\b\.?)?"
)
# With fewer digits, as in 1.71E+09, a spreadsheet has rounded it by hours or days.
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?|\d[.,]\d{7,}e\+?\d\d?", re.IGNORECASE)
# As Twitter's pages, JavaScript and Java write a time: with a dot, or with the zone's name after its offset.
_ORNAMENTS = re.compile(r"·|(?<=[+-]\d{4}) \(.*\)|(?<=[+-]\d\d:\d\d)\[.*\]")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_SPREADSHEET_DAYS = (25_569, 80_000)  # 1970 to 2119
_UNIX_SECONDS = (1e8, 1e10)
_LONGEST = 100
# dateutil reads "GMT+2" as POSIX does, two hours behind; people mean two hours ahead.
_ZONE_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC) ?(?=[+-]\d)")
# Whatever a value leaves out, dateutil takes from a default. Two defaults show whether it did.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)


class Times:
    """The times of one file. `look_ahead` gives the orders that all its dates show; a pipe has only those so far."""

    def __init__(self, zone: tzinfo, order: str | None, look_ahead: Callable[[], set[str]] | None) -> None:
        self._zone, self._order, self._look_ahead = zone, order, look_ahead
        self.orders_shown = set[str]()
        self._days = Memo(self._day, 20_000)

    def parse(self, value: str, zone: tzinfo | None = None) -> datetime | None:
        """The time in UTC, or None if it is none. `zone` is the column's own."""
        try:
            time = self._as_written(value.strip("'")) if len(value) <= _LONGEST else None
            if time is None or time.tzinfo is UTC:
                return time
            return (time if time.tzinfo else time.replace(tzinfo=zone or self._zone)).astimezone(UTC)
        except GeosocialError:
            raise
        except ValueError, ArithmeticError:
            return None

    def _as_written(self, value: str) -> datetime | None:
        if _NUMBER.fullmatch(value) and not (value.isdigit() and len(value) in (8, 12, 14)):  # those are 20240325
            return from_number(float(value.replace(",", ".")))
        try:
            return datetime.fromisoformat(value)
        except ValueError:
            clock = _CLOCK.search(value)
        if clock is None:
            return self._days[value]
        # dateutil takes a tenth as long as a whole pipeline, so it reads each day once.
        midnight, hour = self._days[f"{value[: clock.start()]}00:00{value[clock.end() :]}"], int(clock[1])
        if clock[4] and hour <= 12:
            hour = hour % 12 + 12 * (clock[4] in "pP")
        return midnight and midnight + timedelta(0, 3600 * hour + 60 * int(clock[2]) + float(clock[3] or 0))

    def _day(self, value: str) -> datetime | None:
        date = _NUMERIC_DATE.search(value)
        order = self._order_of(date) if date else ""
        try:
            return _from_words(value, order)
        except ValueError, ArithmeticError:
            return None

    def _order_of(self, date: re.Match[str]) -> str:
        first, second = int(date[1]), int(date[3])
        may_start_with_year = len(date[4]) == 2 and (date[2] == "-" or self._order == "ymd")  # "20-01-25"
        if not may_start_with_year:
            if first == second:
                return "mdy"
            # Nobody who writes the month first writes it with dots.
            if first > 12 or second > 12 or date[2] == ".":
                self.orders_shown.add(shown := "mdy" if second > 12 else "dmy")
                return shown
        if self._order is None:
            orders = self._look_ahead() if self._look_ahead else self.orders_shown
            if len(orders) != 1:
                raise GeosocialError(f"{date[0]!r} can be read in more than one way: give --date-order dmy, mdy or ymd")
            (self._order,) = orders
        return self._order


def time_of_tweet(post_id: str) -> datetime | None:
    """Since November 2010, a tweet's id begins with the millisecond at which it was made."""
    if not (16 <= len(post_id) <= 19 and post_id.isascii() and post_id.isdigit()):
        return None
    seconds = ((int(post_id) >> 22) + TWITTER_EPOCH_MS) // 1000
    return datetime.fromtimestamp(seconds, UTC) if seconds <= time.time() else None


def from_number(number: float) -> datetime | None:
    if _SPREADSHEET_DAYS[0] <= number < _SPREADSHEET_DAYS[1]:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if _UNIX_SECONDS[0] <= number / per_second < _UNIX_SECONDS[1]:
            return datetime.fromtimestamp(number / per_second, UTC)
    return None


def _from_words(value: str, order: str) -> datetime | None:
    from dateutil import parser

    value = _ORNAMENTS.sub(" ", _ZONE_BEFORE_OFFSET.sub("", value))
    parse = partial(parser.parse, value, dayfirst=order == "dmy", yearfirst=order == "ymd", tzinfos=_zone)
    time = parse(default=_DEFAULTS[0])
    may_be_default = time.year == _DEFAULTS[0].year or time.month == 1 or time.day == 1
    if may_be_default and time != parse(default=_DEFAULTS[1]):
        return None
    return time if time.year < 2120 else None  # a year such as 2567 is of another calendar


def _zone(name: str | None, offset: int | None) -> int | None:
    """A name that stands for several zones, such as CST or IST, makes the time unreadable rather than wrong."""
    if offset is not None or name is None:
        return offset
    if name not in ZONE_HOURS:
        raise ValueError(f"unknown time zone {name}")
    return 3600 * ZONE_HOURS[name]
