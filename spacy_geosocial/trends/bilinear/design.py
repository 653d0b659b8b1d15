"""One side's regression: a sparse matrix of periods by members for each output, centred and scaled as it is used."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

FEWEST_PERIODS = 3  # a member that is seen in fewer can only fit their noise


class Design:
    """It keeps only the `members` that may get a weight, which are few, and numbers them anew."""

    def __init__(self, matrices: Sequence[sparse.csc_array], allowed: np.ndarray | None = None) -> None:
        """`allowed`, as outputs by members, is false where a weight must be zero."""
        usable = np.array([np.diff(matrix.indptr) >= FEWEST_PERIODS for matrix in matrices])
        if allowed is not None:
            usable &= allowed
        self.members = np.flatnonzero(usable.any(axis=0))
        self.periods = matrices[0].shape[0]
        self._rows = [matrix.T[self.members] for matrix in matrices]
        evenly = np.full(self.periods, 1 / self.periods)
        self.means = np.array([rows @ evenly for rows in self._rows])
        squares = np.array([rows.power(2) @ evenly for rows in self._rows])
        variances = squares - self.means**2
        usable = usable[:, self.members] & (variances > 1e-10 * squares)
        self.scales = np.zeros_like(variances)
        for scales, variance, used in zip(self.scales, variances, usable, strict=True):
            if used.any():
                # At unit variance a rare word would get a huge weight, and wreck the period in which it bursts.
                scales[used] = (variance[used] + np.median(variance[used])) ** -0.5

    def columns(self, members: np.ndarray) -> np.ndarray:
        """Dense, as outputs by members by periods."""
        dense = np.array([rows[members].toarray() for rows in self._rows])
        return (dense - self.means[:, members, None]) * self.scales[:, members, None]

    def correlations(self, residuals: np.ndarray) -> np.ndarray:
        """Of every member with residuals whose mean is zero."""
        sums = np.array([rows @ left for rows, left in zip(self._rows, residuals, strict=True)])
        return sums * self.scales / self.periods
