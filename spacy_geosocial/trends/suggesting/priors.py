"""How often each hashtag is expected in an hour."""

import numpy as np
import pandas as pd
from scipy import sparse

from spacy_geosocial.trends.forecasting.fitted import Fitted
from spacy_geosocial.trends.forecasting.grid import steps_of
from spacy_geosocial.trends.outages import collected
from spacy_geosocial.trends.periods import Periods

HISTORY, LEAST_HISTORY = 8 * 168, 48  # hours
FEWEST_FOR_RHYTHM, MOST_RHYTHMS = 20, 200  # a hashtag's posts in that history, and the hashtags
OF_ALL_TIME = 0.05  # the weight of the whole collection's shares, which keeps old hashtags in reach


class HourlyPrior:
    """A common hashtag has its own forecast. A rarer one has its recent share of the forecast for all of them."""

    def __init__(self, tags: sparse.csr_array, times: pd.DatetimeIndex, hours: Periods) -> None:
        self._hours, self.plain = hours, tags.sum(axis=0) / tags.sum()
        self.recent, self._own, self._all = self.plain, dict[int, Fitted](), None
        dated = np.flatnonzero(times.notna())
        numbers = hours.numbers(times[dated])
        self._next = int(numbers.max(initial=0)) + 1
        is_recent = numbers >= self._next - HISTORY
        dated, numbers = dated[is_recent], numbers[is_recent]
        if len(np.unique(numbers)) < LEAST_HISTORY / 2 or np.ptp(numbers) < LEAST_HISTORY or not tags[dated].nnz:
            return
        rows, index = numbers - numbers.min(), hours.span(numbers.min(), numbers.max())
        counts = sparse.csc_array(sparse.csr_array((np.ones(len(rows)), (rows, np.arange(len(rows))))) @ tags[dated])
        unknown, totals = ~collected(np.bincount(rows), steps_of(index)), counts.sum(axis=0)

        def fitted(values: np.ndarray) -> Fitted:
            return Fitted(pd.Series(values, index).mask(unknown), None, None, True)

        self._all, self._shares = fitted(counts.sum(axis=1)), totals / totals.sum()
        self._least = 0.1 * totals.sum() / len(index)
        self.recent = (1 - OF_ALL_TIME) * self._shares + OF_ALL_TIME * self.plain
        for tag in np.argsort(-totals, kind="stable")[:MOST_RHYTHMS]:
            if totals[tag] >= FEWEST_FOR_RHYTHM:
                self._own[tag] = fitted(counts[:, [tag]].toarray()[:, 0])

    @property
    def has_forecasts(self) -> bool:
        return self._all is not None

    def at(self, times: pd.DatetimeIndex) -> np.ndarray:
        """A row for each time. NaT stands for the hour that follows the history."""
        if self._all is None:
            return np.broadcast_to(self.plain, (len(times), len(self.plain)))
        numbers = np.full(len(times), self._next)
        numbers[times.notna()] = self._hours.numbers(times.dropna())
        numbers, rows = np.unique(numbers, return_inverse=True)
        index = self._hours.starts(numbers)
        volume = self._all.at(index)["expected"].to_numpy().clip(self._least)
        rates = np.outer(volume, self._shares)
        for tag, own in self._own.items():
            rates[:, tag] = own.at(index)["expected"]
        rates += OF_ALL_TIME * np.outer(volume, self.plain)
        return (rates / rates.sum(axis=1, keepdims=True))[rows]
