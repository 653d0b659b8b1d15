"""How the series and the terms have moved since the series' last value, as features that never look ahead."""

from typing import NamedTuple

import numpy as np

from spacy_geosocial.trends.nowcasting.scales import Scale, series_scale
from spacy_geosocial.trends.nowcasting.window import MEMORY, TINY, Window

TERM_OFFSET = 0.4  # of a term's mean: a rare term's step from 1 post to 3 is no tripling
# Of the largest correlation that chance would give to any of so many terms.
STRICT, LOOSE = 1.0, 0.4
# The prior sizes of weights, against that of a term's change.
TERM_BEFORE, TERM_LEVEL, TERM_ALONE = 0.5, 0.2, 0.4
OWN_LAGS, OWN_LEVEL = (0.3, 0.15, 0.1), 0.2


class Group(NamedTuple):
    """Features that share a prior. They are `parts`, one for each term, or the sum of these if it is `pooled`."""

    parts: np.ndarray
    pooled: bool = False

    @property
    def features(self) -> np.ndarray:
        return self.parts.sum(axis=1, keepdims=True) if self.pooled else self.parts


class Changes:
    """On one scale. A change counts for at most `limit` of the usual ones, since news makes terms leap."""

    def __init__(self, window: Window, power: float, limit: float) -> None:
        self._window, self._limit = window, limit
        self.scale = series_scale(window, power)
        self.before = self.scale.to(window.last_values)
        self.series = self.scale.to(window.values) - self.before
        self.groups, self.own = self._of_terms(power), self._of_series()

    def _of_terms(self, power: float) -> dict[str, list[Group]]:
        """For a series that many terms follow a little, and for one that a few follow closely."""
        window, anchors = self._window, self._window.anchors
        terms = window.terms - window.terms[window.settled].min(axis=0, initial=0)
        scores = Scale(power, TERM_OFFSET * terms[window.settled].mean(axis=0) + TINY).to(terms)
        compared = window.has_posts & (anchors >= window.has_posts.argmax())
        moves = self._standard(scores - scores[anchors], compared)
        levels = self._standard(scores[anchors] - window.running_mean(scores, MEMORY, window.has_posts), compared)
        views = [moves, TERM_BEFORE * moves[anchors] * (anchors >= 0)[:, None], TERM_LEVEL * levels]
        strict, loose = self._relevance(moves, compared)
        share = max(terms.shape[1], 1) ** -0.5
        return {
            "many": [Group(share * view) for view in views] + [Group(loose * view, True) for view in views],
            "few": [Group(TERM_ALONE * np.sqrt(np.abs(loose)) * moves)]
            + [Group(strict * view, True) for view in views],
        }

    def _of_series(self) -> np.ndarray:
        window, anchors = self._window, self._window.anchors
        steps = [self._standard(self.series[:, None], ~np.isnan(self.series))]
        for _ in OWN_LAGS:
            steps.append(steps[-1][anchors] * (anchors >= 0)[:, None])
        level = self.before - window.running_mean(self.scale.to(window.values), MEMORY)
        return np.hstack([*steps[1:], self._standard(level[:, None], anchors >= 0)]) * [*OWN_LAGS, OWN_LEVEL]

    def _standard(self, values: np.ndarray, held: np.ndarray) -> np.ndarray:
        """In units of their usual size before the wanted rows, and 0 where they are not `held`."""
        values, settled = np.where(held[:, None], values, 0), self._window.settled
        weights = held[settled] * MEMORY ** np.arange(settled.stop)[::-1]
        sizes = np.sqrt(weights @ values[settled] ** 2 / (weights.sum() + TINY))
        return self._limit * np.tanh(values / np.where(sizes > 1e-9, sizes * self._limit, np.inf))

    def _relevance(self, moves: np.ndarray, compared: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each term's weight in a row, from how far its correlation with the series so far is beyond chance."""
        window, series, held = self._window, self.series[:, None], compared & ~np.isnan(self.series)
        spreads = window.running_mean(moves**2, MEMORY, held) * window.running_mean(series**2, MEMORY, held)
        correlations = window.running_mean(moves * series, MEMORY, held) / np.sqrt(spreads + TINY)
        seen = np.clip(np.cumsum(held)[window.anchors], 1, (1 + MEMORY) / (1 - MEMORY))
        chance = np.sqrt(2 * np.log(max(moves.shape[1], 2)) / seen)[:, None]

        def weights(bar: float, power: int) -> np.ndarray:
            beyond = np.maximum(np.abs(correlations) - bar * chance, 0) ** power
            return np.copysign(beyond, correlations) / (beyond.sum(axis=1, keepdims=True) + TINY)

        return weights(STRICT, 1), weights(LOOSE, 2)
