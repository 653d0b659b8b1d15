"""The stretch of periods that one fit sees, and what a method makes of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import pandas as pd
from scipy.signal import lfilter

MEMORY = 0.99  # of a period's weight in a running mean, against the next one's
TINY = 1e-300


@dataclass(frozen=True)
class Window:
    """Estimates are wanted from row `start` on. Each may use terms up to its row, and values up to its anchor."""

    names: pd.Index
    terms: np.ndarray  # periods by terms; a period with no posts has the scores of the one before
    has_posts: np.ndarray
    values: np.ndarray  # NaN where the series has none
    days: np.ndarray | None  # of each period's start, where the periods have dates
    start: int
    delay: int

    @cached_property
    def anchors(self) -> np.ndarray:
        """For each row, the last with a value that lies `delay` or more before it, or -1."""
        latest = np.maximum.accumulate(np.where(np.isnan(self.values), -1, np.arange(len(self.values))))
        return np.concatenate([np.full(self.delay, -1), latest])[: len(latest)]

    @cached_property
    def settled(self) -> slice:
        """The rows whose values every wanted estimate may use."""
        return slice(self.anchors[self.start] + 1)

    @cached_property
    def last_values(self) -> np.ndarray:
        return np.where(self.anchors < 0, np.nan, self.values[self.anchors])

    @cached_property
    def spreads(self) -> np.ndarray:
        """A change is less sure across a gap in the series, and where no posts tell of it."""
        return np.sqrt(np.maximum((np.arange(len(self.values)) - self.anchors) / self.delay, 1) * (2 - self.has_posts))

    @cached_property
    def floor(self) -> np.ndarray:
        """A series that has never been below zero is not estimated below it."""
        return np.where(np.fmin.accumulate(self.values)[self.anchors] >= 0, 0, -np.inf)

    def running_mean(self, values: np.ndarray, memory: float, held: np.ndarray | None = None) -> np.ndarray:
        """At each row's anchor, over the rows that are `held` or else not NaN. Weights shrink by `memory` each row."""
        held = ~np.isnan(values.reshape(len(values), -1)[:, 0]) if held is None else held
        shape = (-1,) + (1,) * (values.ndim - 1)
        sums = lfilter([1], [1, -memory], np.where(held.reshape(shape), values, 0), axis=0)[self.anchors]
        weights = lfilter([1], [1, -memory], held.astype(float))[self.anchors]
        return sums / np.where((self.anchors < 0) | (weights == 0), np.inf, weights).reshape(shape)


class Reasons(NamedTuple):
    """The parts of one estimate, which add up to it."""

    terms: np.ndarray
    others: dict[str, float]


class Fit(Protocol):
    expected: np.ndarray  # by row, as the two others are
    low: np.ndarray
    high: np.ndarray

    def reasons(self, row: int) -> Reasons: ...
