"""What no kernel foresees: white noise, and flurries that fade within some steps. Its inverse costs linear time."""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpttrf, dpttrs

MEMORIES, ODDS = (0.5, 128), (1 / 64, 64)  # the least and the most
ECHO = 256  # steps: enough for the last to be as well known as it can be


class Noise(NamedTuple):
    """Of variance 1. The flurries are an AR(1) process, whose precision matrix is tridiagonal."""

    memory: float  # the steps in which a flurry fades to 1 / e
    odds: float  # the flurries' variance over that of the white noise

    @property
    def share(self) -> float:
        return self.odds / (1 + self.odds)

    @property
    def foreseen(self) -> float:
        """How much of the last step's variance is a flurry that the history has shown."""
        likeness = np.exp(-np.arange(ECHO)[::-1, None] / self.memory)
        return float(self.share * self.flurries(likeness, np.ones(ECHO, bool))[0][-1, 0])

    def flurries(self, columns: np.ndarray, known: np.ndarray) -> tuple[np.ndarray, float]:
        """The flurries' posterior mean for each column, and the log determinant of the known steps' covariance."""
        kept = np.exp(-1 / self.memory)
        fresh = self.share * (1 - kept**2)
        weights = known * (1 + self.odds)
        diagonal = np.full(len(known), (1 + kept**2) / fresh)
        diagonal[[0, -1]] = 1 / fresh
        pivots, below, _ = dpttrf(diagonal + weights, np.full(len(known) - 1, -kept / fresh))
        log_det = np.log(pivots * fresh).sum() - np.log(1 - kept**2) - known.sum() * np.log1p(self.odds)
        return dpttrs(pivots, below, columns * weights[:, None], overwrite_b=True)[0], log_det

    def gram(self, columns: np.ndarray, known: np.ndarray) -> tuple[np.ndarray, float]:
        """Xᵀ C⁻¹ X over the known steps, and log |C|. The columns are zero at the other steps."""
        flurries, log_det = self.flurries(columns, known)
        return (1 + self.odds) * (columns.T @ (columns - flurries)), log_det

    def solved(self, values: np.ndarray, known: np.ndarray) -> np.ndarray:
        """C⁻¹ y."""
        return (1 + self.odds) * (values - self.flurries(values[:, None], known)[0][:, 0]) * known

    def neighbours(self) -> list[Noise]:
        steps = ((2, 1), (0.5, 1), (1, 2), (1, 0.5), (2, 0.5), (0.5, 2))
        near = (Noise(self.memory * longer, self.odds * larger) for longer, larger in steps)
        return [it for it in near if MEMORIES[0] <= it.memory <= MEMORIES[1] and ODDS[0] <= it.odds <= ODDS[1]]
