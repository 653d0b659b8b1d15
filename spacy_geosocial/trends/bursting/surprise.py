"""How unlikely a count is, given its forecast and the way in which its series strayed before.

A period's rate is the forecast times a log-normal swing, and its posts come in clumps, as reposts do. That makes
a mixture of negative binomials. The sizes of swings and clumps are averaged over, so a short history raises no alarm
that a long one would have explained.
"""

import numpy as np
from scipy.special import betainc, gammaln, softmax

SWINGS = np.array([0.05, 0.1, 0.17, 0.25, 0.35, 0.5, 0.7, 1])  # standard deviations of the logarithm
CLUMPS = np.array([1.05, 1.5, 2.2, 3.5, 6, 12])  # the variance over the mean
CLUMP_ODDS = -4 * np.log(CLUMPS)  # before any history is seen
OUTLIERS = 0.01  # the share of a history's busy periods that are bursts, which must not hide the next burst
WIDENING = 1.15  # swings ahead are larger than those that the forecast was fitted to
BINS = 5  # of forecasts and of counts, for each factor of e
_NODES, _NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(7)
_FAR_NODES = np.arange(-3, 8, 0.25)


class Surprise:
    def __init__(self, counts: np.ndarray, expected: np.ndarray) -> None:
        """From a history's known counts, and what was fitted to them."""
        counts, expected, times = _binned(counts, expected)
        swings, clumps = SWINGS[:, None, None, None], CLUMPS[:, None, None]
        # Swings add to the variance that clumps give, so with wide clumps a few nodes are enough.
        spreads = clumps + expected[:, None] * (swings / 2) ** 2
        sizes = expected[:, None] * np.exp(swings * np.sqrt(0.75) * _NODES) / (spreads - 1)
        seen = counts[:, None]
        logs = gammaln(seen + sizes) - gammaln(sizes) - gammaln(seen + 1)
        chances = np.exp(logs - sizes * np.log(spreads) + seen * np.log1p(-1 / spreads)) @ _NODE_WEIGHTS
        outlying = OUTLIERS * expected.clip(0, 1) / (counts + 1) / (counts / expected.clip(1) + 2)
        weights = softmax(np.log(chances / _NODE_WEIGHTS.sum() + outlying) @ times + CLUMP_ODDS)
        likely = np.nonzero(weights > 1e-9)
        self._weights, self._swings, self._clumps = weights[likely], SWINGS[likely[0]], CLUMPS[likely[1]]

    def chance(self, count: float, expected: float, doubt: float, posts_seen: float) -> float:
        """Of so many posts or more. `doubt` is the model's, and `posts_seen` are those that its forecast rests on."""
        rates = expected * np.exp(np.outer(WIDENING * self._swings * np.sqrt(1 + doubt), _FAR_NODES))
        clumps = self._clumps[:, None] * (1 + expected / posts_seen)  # as a gamma-distributed rate would widen them
        tails = betainc(count, rates / (clumps - 1), 1 - 1 / clumps)
        return float(self._weights @ tails @ softmax(-(_FAR_NODES**2) / 2))


def _binned(counts: np.ndarray, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs that are much alike, once each, and how often they came."""
    level, excess = np.rint(BINS / 2 * np.log(expected)), np.log((counts + 1) / (expected + 1))
    keys = 1000 * level + np.where(counts < 8, counts, 500 + np.rint(4 * BINS * excess))
    _, firsts, times = np.unique(keys, return_index=True, return_counts=True)
    return counts[firsts], expected[firsts], times
