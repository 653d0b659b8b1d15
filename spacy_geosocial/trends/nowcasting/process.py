"""A Gaussian process on the series' changes, which estimates every row from the rows before it.

Row by row, that is what a Cholesky factor holds, so all these estimates cost no more than one fit.
"""

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular

from spacy_geosocial.trends.nowcasting.window import Window

YEAR_DAYS, SEASON_DAYS = 365.2425, 4
YEARLY, SHORTER = 0.3, 0.2  # prior variances, against noise of 1


class Process:
    """A kernel has a row for each of the window's, and a column for each of those that are `learned` from."""

    def __init__(self, window: Window) -> None:
        self._window = window
        is_learned = ~np.isnan(window.values + window.last_values)
        self.learned, self._others = np.flatnonzero(is_learned), np.flatnonzero(~is_learned)
        self._usable = self.learned <= window.anchors[:, None]
        self._too_late = np.nonzero(np.tril(~self._usable[self.learned]))
        self.calendar, (self.lasting, self.passing) = self._calendar(), self._noises()

    def _calendar(self) -> np.ndarray:
        """What recurs at one time of the year, on one weekday, or at one hour."""
        if (days := self._window.days) is None:
            return np.zeros(self._usable.shape)
        apart = days[:, None] - days[self.learned]
        in_year = apart - YEAR_DAYS * np.rint(apart / YEAR_DAYS)
        kernel = np.exp(-0.5 * np.minimum((in_year / SEASON_DAYS) ** 2, 50))
        kernel *= YEARLY * (days[self._window.start] - days[0] > YEAR_DAYS)
        if (step := days[1] - days[0]) < 6:
            kernel += SHORTER * (np.rint(24 * apart) % 24 == 0 if step < 0.5 else np.rint(apart) % 7 == 0)
        return kernel

    def _noises(self) -> tuple[np.ndarray, np.ndarray]:
        """Of what stays in the series, as a random walk's steps do, and of what passes with its period."""
        window, learned = self._window, self.learned
        rows, anchors, starts = np.arange(len(window.values))[:, None], window.anchors[:, None], window.anchors[learned]
        ranks = np.concatenate([[0], np.cumsum(~np.isnan(window.values))])
        shared = np.minimum(ranks[rows], ranks[learned]) - np.maximum(ranks[anchors], ranks[starts])
        passing = 1.0 * (rows == learned) + (anchors == starts) - (anchors == learned) - (rows == starts)
        return np.maximum(shared, 0) / window.delay, passing

    def estimates(self, kernel: np.ndarray, changes: np.ndarray) -> np.ndarray:
        learned, others, (late_rows, late) = self.learned, self._others, self._too_late
        factor = cholesky(kernel[learned].T, lower=True, overwrite_a=True, check_finite=False)
        surprises = solve_triangular(factor, changes[learned], lower=True, check_finite=False)
        loads = solve_triangular(factor, kernel[others].T, lower=True, check_finite=False).T
        estimates = changes.copy()
        estimates[learned] -= np.bincount(late_rows, factor[late_rows, late] * surprises[late], len(learned))
        estimates[others] = (loads * self._usable[others]) @ surprises
        return estimates

    def duals(self, kernel: np.ndarray, changes: np.ndarray, row: int) -> np.ndarray:
        """The row's estimate is its row of the kernel times these, and so splits as the kernel does."""
        usable, duals = self._usable[row], np.zeros(len(self.learned))
        rows = self.learned[usable]
        duals[usable] = cho_solve((cholesky(kernel[rows][:, usable]), False), changes[rows])
        return duals
