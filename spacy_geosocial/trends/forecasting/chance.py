"""What chance alone does to log(1 + count), when counts are small."""

from functools import cache

import numpy as np
from scipy.special import gammaln


@cache
def _table() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rates, counts = np.geomspace(1e-6, 100, 200), np.arange(200)
    chances = np.exp(np.outer(np.log(rates), counts) - rates[:, None] - gammaln(counts + 1))
    means = chances @ np.log1p(counts)
    return means, np.log1p(rates) - means, chances @ np.log1p(counts) ** 2 - means**2


def shortfall(logs: np.ndarray) -> np.ndarray:
    """How far the mean logarithm of Poisson counts lies below the logarithm of their mean."""
    means, shortfalls, _ = _table()
    return np.where(logs < means[-1], np.interp(logs, means, shortfalls), np.exp(-logs.clip(0)) / 2)


def variance(logs: np.ndarray) -> np.ndarray:
    """That of the logarithms of Poisson counts, given their mean."""
    means, _, variances = _table()
    return np.where(logs < means[-1], np.interp(logs, means, variances), np.exp(-logs.clip(0)))


def usual_range(logs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The logarithms of the counts that chance explains."""
    rates = np.expm1(logs.clip(0))
    return np.log1p((rates - 2 * np.sqrt(rates)).clip(0)), np.log1p(rates + 2 * np.sqrt(rates) + 1)
