"""What a series' last known value says of a later one. Words should only get the credit for the rest."""

from typing import NamedTuple

import numpy as np
import pandas as pd

FEWEST_PAIRS = 8


class OwnPast(NamedTuple):
    """For each series, a line through its pairs of values that lie so many periods apart."""

    slopes: np.ndarray
    intercepts: np.ndarray
    deviations: np.ndarray  # of the errors

    def __call__(self, last_values: np.ndarray | float) -> np.ndarray:
        return self.intercepts + self.slopes * last_values


def last_known(values: pd.DataFrame, ahead: int) -> np.ndarray:
    return values.ffill().shift(ahead).to_numpy(float)


def own_past(values: pd.DataFrame, ahead: int) -> OwnPast:
    """The slope is between 0, which gives the mean, and 1, which gives the last value."""
    lines = []
    for now, before in zip(values.to_numpy(float).T, last_known(values, ahead).T, strict=True):
        paired = np.isfinite(now + before)
        if paired.sum() < FEWEST_PAIRS or not np.ptp(before[paired]):
            lines.append((0.0, np.nanmean(now), np.nanstd(now)))
            continue
        now, before = now[paired], before[paired]
        slope = np.clip(np.cov(before, now, ddof=0)[0, 1] / before.var(), 0, 1)
        left = now - slope * before
        lines.append((slope, left.mean(), left.std()))
    return OwnPast(*np.array(lines).T)
