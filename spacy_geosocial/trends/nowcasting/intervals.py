"""80% intervals from a method's own errors out of sample."""

import numpy as np

from spacy_geosocial.trends.nowcasting.scales import series_scale
from spacy_geosocial.trends.nowcasting.window import Window

COVERAGE = 0.8
POWER = 0.5  # errors grow with the series, but less than in proportion
SHORT_MEMORY, LONG_MEMORY = 0.8, 0.98
MOST_ERRORS = 104


def _share_within(errors: np.ndarray) -> float:
    """The size that a further error stays within four times in five, which for a few is above their own 80%."""
    return float(np.quantile(np.abs(errors), COVERAGE, method="weibull"))


def rolling_interval(window: Window, expected: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """An error is measured against those just before it, so the interval widens when the series grows restless."""
    scale = series_scale(window, POWER)
    centres = scale.to(expected)
    errors = np.abs(scale.to(window.values) - centres) / window.spreads
    usual = window.running_mean(errors, SHORT_MEMORY) + window.running_mean(errors, LONG_MEMORY)
    relative, widths = errors / np.where(usual > 0, usual, np.nan), np.zeros(len(errors))
    for row in range(window.start, len(errors)):
        past = relative[: window.anchors[row] + 1]
        past = past[~np.isnan(past)][-MOST_ERRORS:]
        widths[row] = usual[row] * window.spreads[row] * (_share_within(past) if len(past) else 1)
    low, high = np.maximum(scale.back(centres - widths), window.floor), scale.back(centres + widths)
    return np.minimum(low, expected), np.maximum(high, expected)  # the scale's round trip is not exact
