"""Finding the periods in which series stand far above their forecasts. It needs only NumPy and SciPy.

The periods are watched a round at a time, against a forecast from the rounds before. A round is a day of hours,
a week of days, or one longer period.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.ndimage import find_objects, label, maximum_filter1d
from scipy.special import gammainc

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.bursting.surprise import Surprise
from spacy_geosocial.trends.forecasting.model import FEWEST_VALUES, Model
from spacy_geosocial.trends.forecasting.steps import DAY, WEEK, Steps
from spacy_geosocial.trends.outages import EDGE, collected, cut_off

HISTORY_ROUNDS, HISTORY_PERIODS = 28, 112  # whichever is longer
WIDTHS = (1, 3, 8)  # of the windows whose sums are tested
USUAL_CYCLES = 7
FEWEST_FOR_RHYTHM = 20  # posts in a history; with fewer, the forecast is their mean
LOWEST = 0.1  # of the mean: a forecast of none would make any post a surprise


@dataclass(frozen=True)
class Criteria:
    false_alarms: float = 0.05  # that chance may raise in a round, over all the series together
    least: int = 5  # posts
    ratio: float = 2  # to the forecast

    def __post_init__(self) -> None:
        if not 0 < self.false_alarms <= 10:
            raise GeosocialError(f"the false alarms to allow are above 0 and up to 10, not {self.false_alarms}")
        if not (self.least >= 1 and self.ratio >= 1):
            raise GeosocialError("a burst's least posts, and its least ratio to the forecast, are 1 or more")


class Burst(NamedTuple):
    series: int
    start: int
    counts: np.ndarray  # of its periods
    expected: np.ndarray
    chance: float  # that of its least likely window, times the number of tests in the round

    @property
    def stop(self) -> int:
        return self.start + len(self.counts)


class Scan:
    """`counts` has a row for each period and a column for each series.

    Outages are found from the number of `posts` in each period, or else where several series stop at once.
    """

    def __init__(self, counts: sparse.csr_array, steps: Steps, posts: np.ndarray | None, criteria: Criteria) -> None:
        self._counts, self._steps, self._criteria, self._is_table = counts, steps, criteria, posts is None
        if posts is None:
            table = counts.toarray()
            self._active, table = ~np.isnan(table).all(axis=1), np.nan_to_num(table)
            # The busiest series counts as one post: its zeros alone say that nobody posted.
            self._posts = table.sum(axis=1) - (table.max(axis=1) - 1).clip(0)
        else:
            self._posts, self._active = posts, posts > 0
        seconds = steps.seconds or DAY
        self.round = max(1, int((DAY if seconds < DAY else WEEK) // seconds))
        self._week = int(WEEK // seconds)
        self._history = max(HISTORY_ROUNDS * self.round, HISTORY_PERIODS)
        self.least_history = max(2 * self.round, FEWEST_VALUES)
        self._windows = np.array([(at, at + width) for width in WIDTHS for at in range(self.round - width + 1)])

    def known(self, start: int, stop: int) -> np.ndarray:
        """Which of these periods were collected, as far as they themselves tell."""
        posts = self._posts[start:stop]
        if self._is_table:
            return self._active[start:stop] & ~cut_off(posts, max(EDGE, self.round))
        return collected(posts, self._steps.part(start, stop)) & ~cut_off(posts)

    def rounds(self, last: int | None = None) -> list[range]:
        """Those of the `last` periods that have enough history. They are counted from the end."""
        end, found = len(self._posts), []
        for stop in range(end, max(end - (last or end), self.least_history), -self.round):
            start = stop - self.round
            first, least = max(0, start - self._history), self.least_history
            if 2 * self._active[first:start].sum() >= least and self.known(first, start).sum() >= least:
                found.append(range(start, stop))
        return found[::-1]

    def bursts(self, watched: range, most_series: int | None = None) -> Iterator[Burst]:
        """With `most_series`, only so many are forecast: those that are furthest above their usual level."""
        first, criteria = max(0, watched.start - self._history), self._criteria
        rows, history = self._counts[first : watched.stop], watched.start - first
        # Windows overlap, and their sums are taken to swing as single periods do, so they count as no more tests.
        tests = len(np.unique(rows.indices)) * self.round
        now, steps = rows[history:], self._steps.part(first, watched.stop)
        columns = np.flatnonzero(np.bincount(now.indices, np.nan_to_num(now.data)) >= criteria.least)
        table = rows[:, columns].toarray().astype(float)
        pasts, counts = table[:history], np.nan_to_num(table[history:])
        known = self.known(first, watched.start)
        pasts[~known] = np.nan
        medians, floors = self._usual(pasts, np.where(known, self._posts[first : watched.start], np.nan))
        # A forecast is dear, and most series are no higher than is usual for the time.
        sums, usual = _sums(counts, self._windows), _sums(medians, self._windows)
        suspects = (gammainc(sums.clip(1), usual) * tests < criteria.false_alarms) & (sums >= criteria.least)
        suspects &= sums >= np.sqrt(criteria.ratio) * usual
        suspects &= np.isfinite(pasts).sum(axis=0) >= self.least_history
        heights = (suspects * _strength(sums, usual + 1).clip(1e-9)).max(axis=0)
        for at in np.argsort(-heights, kind="stable")[: np.count_nonzero(heights)][:most_series]:
            windows = self._windows[suspects[:, at]]
            for burst in self._of_series(pasts[:, at], counts[:, at], floors[:, at], windows, steps, tests):
                yield burst._replace(series=int(columns[at]), start=watched.start + burst.start)

    def _of_series(
        self, past: np.ndarray, counts: np.ndarray, floor: np.ndarray, windows: np.ndarray, steps: Steps, tests: int
    ) -> Iterator[Burst]:
        criteria, known = self._criteria, ~np.isnan(past)
        expected, doubt, origin = _forecast(past, steps)
        known[:origin] = False
        fitted, expected = expected[: len(past)][known], np.maximum(expected[len(past) :], floor)
        if not len(windows := windows[_sums(counts, windows) >= criteria.ratio * _sums(expected, windows)]):
            return
        surprise, chances = Surprise(past[known], fitted), np.full(len(counts), np.inf)
        for start, stop in windows:
            seen = max(1, min(past[known].sum(), expected[start:stop].mean() / doubt))
            chance = tests * surprise.chance(counts[start:stop].sum(), expected[start:stop].sum(), doubt, seen)
            if chance < criteria.false_alarms:
                core = slice(*(start + _core(counts[start:stop], expected[start:stop])))
                chances[core] = np.minimum(chances[core], chance)
        # A burst lasts for as long as its series stays high.
        is_high = counts >= np.maximum(criteria.ratio * expected, expected + 2 * np.sqrt(expected) + 1)
        for (run,) in find_objects(label(np.isfinite(chances) | is_high)[0]):
            if np.isfinite(chances[run]).any() and counts[run].sum() >= criteria.least:
                yield Burst(0, run.start, counts[run], expected[run], float(chances[run].min()))

    def _usual(self, pasts: np.ndarray, posts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each period of a round, the median for its time, and the least that may be forecast.

        A peak that comes every week may be too narrow for the forecast to have it. A time at which there is usually
        no post at all may be the busiest, with the collector off; and the periods beside it may be cut short.
        """
        lags = [self.round, self._week] if self.round < self._week <= len(pasts) / 2 else [self.round]
        medians = np.array([_median_at(np.column_stack([pasts, posts]), lag)[: self.round] for lag in lags])
        is_unseen = maximum_filter1d(~(medians[..., -1] > 0).all(axis=0), 3, mode="wrap")
        daily = medians[0, :, :-1]
        floors = (is_unseen[:, None] | np.isnan(daily)) * np.nan_to_num(daily).max(axis=0)
        return np.fmax(np.fmax.reduce(medians[..., :-1]), floors), floors


def _median_at(pasts: np.ndarray, lag: int) -> np.ndarray:
    """The lower one, of the last values at each phase of a cycle."""
    cycles = min(USUAL_CYCLES, len(pasts) // lag)
    table = np.sort(pasts[-cycles * lag :].reshape(cycles, lag, pasts.shape[1]), axis=0)
    return np.take_along_axis(table, (np.isfinite(table).sum(axis=0)[None] - 1) // 2, axis=0)[0]


def joined(bursts: list[Burst]) -> list[Burst]:
    """One that goes on from a round into the next is one burst. The most surprising comes first."""
    found: list[Burst] = []
    for burst in sorted(bursts, key=lambda burst: (burst.series, burst.start)):
        if found and (found[-1].series, found[-1].stop) == (burst.series, burst.start):
            last = found.pop()
            counts, expected = np.append(last.counts, burst.counts), np.append(last.expected, burst.expected)
            burst = Burst(last.series, last.start, counts, expected, min(last.chance, burst.chance))
        found.append(burst)
    return sorted(found, key=lambda burst: -_strength(burst.counts.sum(), burst.expected.sum()))


def _strength(count: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The log likelihood ratio of Poisson counts, which goes on growing where chances have all rounded to zero."""
    ratio = np.maximum(count / expected, 1)
    return expected * (ratio * np.log(ratio) - ratio + 1)


def _core(counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """The start and stop of the strongest stretch of a window."""
    stretches = np.column_stack(np.triu_indices(len(counts) + 1, 1))
    return stretches[_strength(_sums(counts, stretches), _sums(expected, stretches)).argmax()]


def _sums(values: np.ndarray, windows: np.ndarray) -> np.ndarray:
    """Of the rows from each window's start to its stop."""
    running = np.insert(values.cumsum(axis=0), 0, 0, axis=0)
    return running[windows[:, 1]] - running[windows[:, 0]]


def _forecast(past: np.ndarray, steps: Steps) -> tuple[np.ndarray, float, int]:
    """For the history and the round, with the model's doubt and the first period that it learned from."""
    known, posts = np.isfinite(past).sum(), np.nansum(past)
    if posts < FEWEST_FOR_RHYTHM:
        return np.full(len(steps.numbers), (posts + 1) / known), 1 / known, 0
    model = Model(past, steps.part(None, len(past)))
    expected = model.predict(steps)[0].clip(LOWEST * posts / known)
    return expected, float(model.doubt(steps.part(len(past))).mean()), model.origin - steps.numbers[0]
