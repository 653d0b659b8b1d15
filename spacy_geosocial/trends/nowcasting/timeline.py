"""The terms' scores and the series on one run of periods, from which each fit cuts its window."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from scipy import sparse

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.nowcasting.window import Window
from spacy_geosocial.trends.periods import label
from spacy_geosocial.trends.series import check_overlap

LEAST_PERIODS = 12
MOST_PAST = 320  # six years of weeks
MOST_TERMS = 5_000
LEAST_PERIODS_OF_A_TERM = 3


class Timeline:
    """It has a row for each period, also for one that neither side names."""

    def __init__(self, terms: pd.DataFrame | Counts, target: pd.Series, candidates: Collection[str] | None) -> None:
        periods, names, scores, has_posts = _of_counts(terms) if isinstance(terms, Counts) else _of_frame(terms)
        target = _known_values(target, periods)
        check_overlap(target.index, periods[has_posts], LEAST_PERIODS)
        if candidates is not None:
            if not len(kept := np.flatnonzero(names.isin(list(candidates)))):
                raise GeosocialError("the posts have none of the candidate terms: check the reference texts")
            names, scores = names[kept], scores[:, kept]
        self.index = periods.union(target.index).sort_values().rename(periods.name)
        times = _days(self.index)
        steps = np.diff(times)
        self.rows = np.cumsum([0, *np.clip(np.rint(steps / np.quantile(steps, 0.25)), 1, MOST_PAST)]).astype(int)
        size, self.rows_of_terms = self.rows[-1] + 1, self.rows[self.index.get_indexer(periods)]
        self.values = np.full(size, np.nan)
        self.values[self.rows[self.index.get_indexer(target.index)]] = target
        self.has_posts = np.isin(np.arange(size), self.rows_of_terms[has_posts])
        self._days = None if self.index.dtype.kind in "iuf" else np.interp(np.arange(size), self.rows, times)
        self._names, self._scores = names, scores[has_posts]
        paired = np.flatnonzero(self.has_posts & ~np.isnan(self.values))
        self.first_row = int(paired[LEAST_PERIODS - 1]) + 1  # the first with enough before it

    def periods(self, rows: np.ndarray) -> pd.Index:
        return self.index[np.searchsorted(self.rows, rows)]

    def window(self, start: int, stop: int, delay: int) -> Window | None:
        """None with too few values before `start`. The terms are chosen by those rows, so the future has no say."""
        known = np.flatnonzero(~np.isnan(self.values[: max(start - delay + 1, 0)]))
        known = known[known > known[-1:] - MOST_PAST]
        if (known >= known[:1] + delay).sum() < LEAST_PERIODS // 2:
            return None
        first = int(known[0])
        has_posts, skipped = self.has_posts[first:stop], self.has_posts[:first].sum()
        scores = self._scores[skipped : skipped + has_posts.sum()]
        past = scores[: self.has_posts[first : known[-1] + 1].sum()]
        held = np.bincount(past.indices[~np.isnan(past.data)], minlength=past.shape[1])
        sizes = np.bincount(past.indices, np.nan_to_num(np.abs(past.data)), past.shape[1])
        chosen = np.lexsort((-sizes, -held))[: min(MOST_TERMS, (held >= LEAST_PERIODS_OF_A_TERM).sum())]
        if np.isnan(terms := scores[:, chosen].toarray()).any():
            terms = pd.DataFrame(terms).ffill().bfill().to_numpy()
        terms = terms[np.maximum(np.cumsum(has_posts) - 1, 0)] if len(terms) else np.zeros((stop - first, 0))
        days = None if self._days is None else self._days[first:stop]
        return Window(self._names[chosen], terms, has_posts, self.values[first:stop], days, start - first, delay)


def _of_counts(counts: Counts) -> tuple[pd.Index, pd.Index, sparse.csr_array, np.ndarray]:
    posts = counts.posts().to_numpy()
    shares = sparse.diags_array(1 / np.maximum(posts, 1)) @ counts.by_period()
    return counts.index, pd.Index(counts.terms, dtype=object), shares.tocsr(), posts > 0


def _of_frame(terms: pd.DataFrame | pd.Series) -> tuple[pd.Index, pd.Index, sparse.csr_array, np.ndarray]:
    if not isinstance(terms, pd.DataFrame | pd.Series):
        raise GeosocialError(f"the terms are a frame by period, or counts, and not a {type(terms).__name__}")
    frame = _in_order(pd.DataFrame(terms), "the table of terms")
    scores = _numbers(frame, "the table of terms")
    return frame.index, frame.columns, sparse.csr_array(scores), ~np.isnan(scores).all(axis=1)


def _known_values(target: pd.Series | pd.DataFrame, periods: pd.Index) -> pd.Series:
    if not isinstance(target, pd.Series | pd.DataFrame) or (frame := pd.DataFrame(target)).shape[1] != 1:
        raise GeosocialError("the target is one pandas Series, by period")
    frame = _in_order(frame, "the series")
    if len(frame) and _kind(frame.index) != _kind(periods):
        raise GeosocialError(f"the series is by {_kind(frame.index)}, and the terms by {_kind(periods)}")
    return pd.Series(_numbers(frame, "the series")[:, 0], frame.index).dropna()


def _kind(index: pd.Index) -> str:
    if isinstance(index, pd.DatetimeIndex):
        return "times with a zone" if index.tz else "dates with no zone"
    return str(index.dtype) if isinstance(index, pd.PeriodIndex) else "numbers"


def _in_order(frame: pd.DataFrame, what: str) -> pd.DataFrame:
    index = frame.index
    if index.inferred_type in ("date", "datetime"):
        index = pd.DatetimeIndex(index)
    if len(index) and not (isinstance(index, pd.PeriodIndex) or index.dtype.kind in "iuM"):
        raise GeosocialError(f"{what} is indexed by {index.inferred_type} values: convert them with pandas.to_datetime")
    if index.hasnans:
        raise GeosocialError(f"{what} has a row with no date")
    if not index.is_unique:
        raise GeosocialError(f"{what} repeats the date {label(index[index.duplicated()][0])}: keep one of its rows")
    return frame.set_axis(index).sort_index()


def _numbers(frame: pd.DataFrame, what: str) -> np.ndarray:
    try:
        numbers = frame.astype(float).to_numpy()
    except (TypeError, ValueError) as error:
        raise GeosocialError(f"{what} must hold only numbers: {error}") from error
    if np.isinf(numbers).any():
        raise GeosocialError(f"{what} has an infinite value at {label(frame.index[np.isinf(numbers).any(axis=1)][0])}")
    return numbers


def _days(index: pd.Index) -> np.ndarray:
    times = index.to_timestamp() if isinstance(index, pd.PeriodIndex) else index
    return times.as_unit("s").asi8 / 86_400 if isinstance(times, pd.DatetimeIndex) else times.to_numpy(float)
