"""From a pandas index to evenly spaced steps, and back."""

from typing import Any

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.forecasting.steps import DAY, HOUR, YEAR, Steps

MONTH = YEAR / 12
OFF_STEP = 0.26  # how far a time may lie from its step: summer time moves a step of four hours by a quarter
MOST_STEPS = 10_000_000


class Grid:
    """The steps of a sorted index of times or of whole numbers, numbered from its first. Any may be missing from it."""

    def __init__(self, index: pd.Index) -> None:
        self._first, self._name = index[0], index.name
        self.is_dated = isinstance(index, pd.DatetimeIndex)
        self._by_clock, self._months, self._at_month_ends = False, 0, False
        if isinstance(index, pd.DatetimeIndex):
            # Days follow the clock, so that one may have 23 hours. So do shifts that are counted from each midnight.
            gap = _usual_gap(local := _seconds(_clock(index)))
            self._by_clock = gap >= DAY or (gap > HOUR and not DAY % gap and not (local % gap).any())
            self._months = _months_apart(index)
            self._at_month_ends = bool(index.is_month_end.all())
        offsets = self._offsets(index)
        for self.step in (_usual_gap(offsets), np.diff(np.unique(offsets)).min(initial=np.inf)):
            places = offsets / self.step
            if np.abs(places - places.round()).max() < OFF_STEP and places[-1] < MOST_STEPS:
                return
        raise GeosocialError("the series is not evenly spaced: sum it into hours or days first")

    @property
    def seconds(self) -> float | None:
        return float(self.step * (MONTH if self._months else 1)) if self.is_dated else None

    def numbers(self, index: pd.Index) -> np.ndarray:
        return (self._offsets(index) / self.step).round().astype(int)

    def index(self, numbers: np.ndarray) -> pd.Index:
        if not self.is_dated:
            return pd.Index(self._first + numbers * int(self.step), name=self._name)
        start, zone = self._first.tz_localize(None), self._first.tz
        if self._months:
            end: Any = pd.offsets.MonthEnd(0) if self._at_month_ends else pd.Timedelta(0)
            times = pd.DatetimeIndex([start + pd.DateOffset(months=int(n * self.step)) + end for n in numbers])
        else:
            times = (start if self._by_clock else self._first) + pd.to_timedelta(numbers * self.step, unit="s")
        if times.tz is None:
            times = times.tz_localize(zone, ambiguous=np.ones(len(times), bool), nonexistent="shift_forward")
        return times.as_unit(self._first.unit).rename(self._name)

    def steps(self, numbers: np.ndarray) -> Steps:
        if self.seconds is None or self._months:
            return Steps(numbers, numbers.astype(float), self.seconds)
        local = _seconds(pd.DatetimeIndex(self.index(numbers)).tz_localize(None))
        return Steps.of_local(local, self.seconds)._replace(numbers=numbers)

    def by_step(self, values: Any) -> Any:
        """A series or a frame with the index that made the grid, by the numbers of its steps."""
        numbers = self.numbers(values.index)
        if (repeats := np.diff(numbers) == 0).sum() > self._may_repeat(numbers[-1]):
            raise GeosocialError(f"the series has several values for {values.index[repeats.argmax()]}: sum them first")
        return values.groupby(numbers).mean()

    def _may_repeat(self, span: int) -> float:
        """How many of a span's steps may come twice: local times with no zone do, for an hour each autumn."""
        if not self.seconds or self._first.tz or self.seconds > HOUR:
            return 0
        return HOUR / self.seconds * (1 + span * self.seconds // YEAR)

    def _offsets(self, index: pd.Index) -> np.ndarray:
        first = self._first
        if not isinstance(index, pd.DatetimeIndex):
            return np.asarray(index - first, float)
        index = index.tz_convert(first.tz) if index.tz and first.tz else index
        if self._months:
            return np.asarray(12 * (index.year - first.year) + index.month - first.month, float)
        gaps = _clock(index) - first.tz_localize(None) if self._by_clock else index - first
        return np.asarray(gaps.total_seconds())


def steps_of(index: pd.Index) -> Steps:
    """Of an index that lacks none."""
    return Grid(index).steps(np.arange(len(index)))


def _clock(index: pd.DatetimeIndex) -> pd.DatetimeIndex:
    """Local times. The moment at which the clocks go forward has the time that they skip."""
    local, second = index.tz_localize(None), pd.Timedelta(1, "s")
    before = (index - second).tz_localize(None) + second
    return local.where(local <= before, before)


def _seconds(naive: pd.DatetimeIndex) -> np.ndarray:
    return np.asarray((naive - pd.Timestamp(0).as_unit("s")).total_seconds())


def _usual_gap(offsets: np.ndarray) -> float:
    gaps, counts = np.unique(np.diff(np.unique(offsets)), return_counts=True)
    return float(gaps[counts.argmax()]) if len(gaps) else 1.0


def _months_apart(index: pd.DatetimeIndex) -> int:
    """Zero, unless the times are those of months, quarters or years."""
    if not ((index.day == index.day[0]).all() or index.is_month_end.all()):
        return 0
    return round(_usual_gap(_seconds(index.tz_localize(None))) / MONTH)
