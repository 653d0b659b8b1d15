"""Hours, days, weeks and months on a user's clock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError

UNITS = ("hour", "day", "week", "month")
MOST_PERIODS = 1_000_000
_EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Periods:
    """A way to cut time. Periods that follow each other have numbers that do."""

    unit: str = "day"
    zone: tzinfo = UTC
    week_start: int = 0  # Monday

    def __post_init__(self) -> None:
        if self.unit not in UNITS:
            raise GeosocialError(f"a period is one of {', '.join(UNITS)}, and not {self.unit!r}")
        if self.week_start not in range(7):
            raise GeosocialError(f"a week starts on a day from 0 (Monday) to 6, and not {self.week_start!r}")

    def number(self, time: datetime) -> int:
        """Of the period that holds a time which has a zone."""
        if self.unit == "hour":
            return int((time.timestamp() + self._past_the_hour) // 3600)
        local = time.astimezone(self.zone)
        if self.unit == "month":
            return 12 * (local.year - _EPOCH.year) + local.month - 1
        return self._of_days(local.toordinal() - _EPOCH.toordinal())

    def numbers(self, times: pd.DatetimeIndex) -> np.ndarray:
        """Times with no zone are local."""
        if self.unit == "hour":
            if times.tz is None:
                times = times.tz_localize(self.zone, np.ones(len(times), bool), "shift_forward")
            return (times.as_unit("s").asi8 + self._past_the_hour) // 3600
        local = (times if times.tz is None else times.tz_convert(self.zone).tz_localize(None)).to_numpy()
        if self.unit == "month":
            return local.astype("datetime64[M]").astype(np.int64)
        return self._of_days(local.astype("datetime64[D]").astype(np.int64))

    def starts(self, numbers: Any) -> pd.DatetimeIndex:
        """Plain dates. Hours keep their zone, since a change of the clocks repeats one."""
        numbers = np.asarray(numbers, np.int64)
        if self.unit == "hour":
            moments = (3600 * numbers - self._past_the_hour).astype("datetime64[s]")
            return pd.DatetimeIndex(moments, tz=UTC, name="period").tz_convert(self.zone).as_unit("us")
        if self.unit == "week":
            numbers = 7 * numbers + self.week_start - _EPOCH.weekday()
        days = numbers.astype("datetime64[M]" if self.unit == "month" else "datetime64[D]")
        return pd.DatetimeIndex(days.astype("datetime64[us]"), name="period")

    def span(self, first: int, last: int) -> pd.DatetimeIndex:
        if last - first >= MOST_PERIODS:
            start, end = self.starts([first, last]).date
            raise GeosocialError(f"from {start} to {end} there are over {MOST_PERIODS:,} {self.unit}s: check the dates")
        return self.starts(np.arange(first, last + 1))

    def _of_days(self, days: Any) -> Any:
        return (days + _EPOCH.weekday() - self.week_start) // 7 if self.unit == "week" else days

    @cached_property
    def _past_the_hour(self) -> int:
        """In seconds. India's hours begin at half past those of UTC."""
        offset = self.zone.utcoffset(datetime(2024, 7, 1))
        return int(offset.total_seconds()) % 3600 if offset else 0


def label(start: Any) -> str:
    """A period as tables and messages write it."""
    if not isinstance(start, pd.Timestamp):
        return str(start)
    return start.date().isoformat() if start.tz is None and start == start.normalize() else start.isoformat()
