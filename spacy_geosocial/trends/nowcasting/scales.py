"""Scales between the logarithmic, where changes are ratios, and the plain."""

from typing import NamedTuple

import numpy as np

from spacy_geosocial.trends.nowcasting.window import Window

SERIES_OFFSET = 0.05  # of its mean


class Scale(NamedTuple):
    """A Box-Cox transform, shifted to take zero and mirrored to take what is below it."""

    power: float
    offset: float | np.ndarray

    def to(self, values: np.ndarray) -> np.ndarray:
        sizes = 1 + np.abs(values) / self.offset
        return np.copysign((sizes**self.power - 1) / self.power if self.power else np.log(sizes), values)

    def back(self, values: np.ndarray) -> np.ndarray:
        sizes = np.abs(values)
        sizes = (1 + self.power * sizes) ** (1 / self.power) if self.power else np.exp(np.minimum(sizes, 50))
        return np.copysign(sizes - 1, values) * self.offset


def series_scale(window: Window, power: float) -> Scale:
    return Scale(power, SERIES_OFFSET * np.nanmean(np.abs(window.values[window.settled])) or 1.0)
