"""Counts of the kinds that have followed in each context, as they stood at any moment."""

from collections.abc import Callable

import numpy as np

from spacy_geosocial.trends.checkins.history import History, Moments

Context = Callable[[Moments], np.ndarray]  # a whole number for each moment


class Tally:
    def __init__(self, history: History, context: Context) -> None:
        self._context, self._kinds, self._span = context, len(history.kinds), len(history.kind) + 1
        self._seen, numbers = np.unique(context(history.moments), return_inverse=True)
        self._keys = np.sort((numbers * self._kinds + history.kind) * self._span + history.moments.known)

    def before(self, moments: Moments) -> np.ndarray:
        """A row for each moment, and a column for each kind."""
        contexts = self._context(moments)
        numbers = np.minimum(np.searchsorted(self._seen, contexts), len(self._seen) - 1)
        starts = (numbers[:, None] * self._kinds + np.arange(self._kinds)) * self._span
        counts = np.searchsorted(self._keys, starts + moments.known[:, None]) - np.searchsorted(self._keys, starts)
        return counts * (self._seen[numbers] == contexts)[:, None]


def everyone(moments: Moments) -> np.ndarray:
    return np.zeros_like(moments.user)


def shares(counts: np.ndarray, fallback: np.ndarray | float, strength: float) -> np.ndarray:
    """Each row's counts as probabilities, as if `strength` more check-ins had followed `fallback`."""
    return (counts + strength * fallback) / (counts.sum(axis=1, keepdims=True) + strength)
