"""The default method: experts on the series' changes, weighted by how each has done so far out of sample."""

import numpy as np

from spacy_geosocial.trends.nowcasting.experts import Experts
from spacy_geosocial.trends.nowcasting.intervals import rolling_interval
from spacy_geosocial.trends.nowcasting.process import Process
from spacy_geosocial.trends.nowcasting.window import MEMORY, TINY, Reasons, Window

SHARPNESS = 15  # an expert whose squared error is 5% above another's has half its weight
SCALES = [(0.0, 2.5), (0.5, 2.5), (1.0, 100.0)]  # the power, and the limit of a change


class Blend:
    """The last value is one of the experts, so that a series which nothing explains is left alone."""

    def __init__(self, window: Window) -> None:
        self._window, process = window, Process(window)
        self._experts = [Experts(window, process, *scale) for scale in SCALES]
        estimates = np.column_stack([window.last_values, *(experts.estimates for experts in self._experts)])
        losses = window.running_mean((estimates - window.values[:, None]) ** 2, MEMORY) + TINY
        weights = (losses.min(axis=1, keepdims=True) / losses) ** SHARPNESS
        self._weights = weights / weights.sum(axis=1, keepdims=True)
        self.expected = np.maximum((self._weights * estimates).sum(axis=1), window.floor)
        self.low, self.high = rolling_interval(window, self.expected)

    def reasons(self, row: int) -> Reasons:
        parts = self._weights[row, 1:] @ np.vstack([experts.parts(row) for experts in self._experts])
        last = self._window.last_values[row]
        others = {"last value": last, "own past": self.expected[row] - last - parts.sum(), "calendar": parts[-1]}
        return Reasons(parts[:-1], others)
