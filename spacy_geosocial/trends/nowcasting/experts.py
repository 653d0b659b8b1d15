"""Gaussian processes on one scale, which differ in what they expect of the terms."""

from typing import NamedTuple

import numpy as np

from spacy_geosocial.trends.nowcasting.changes import Changes
from spacy_geosocial.trends.nowcasting.process import Process
from spacy_geosocial.trends.nowcasting.window import MEMORY, TINY, Window


class Outlook(NamedTuple):
    """Variances, against that of a lasting step of the series."""

    priors: dict[str, float]  # of the groups of features
    passing: float  # of the noise in each value


OUTLOOKS = [Outlook({"many": 0.3, "few": 0.6}, 0.3), Outlook({"few": 10}, 1), Outlook({}, 0)]


class Experts:
    def __init__(self, window: Window, process: Process, power: float, limit: float) -> None:
        self._window, self._process, self._changes = window, process, Changes(window, power, limit)
        changes, learned = self._changes, process.learned
        # Small values are the noisiest on any scale, for their size, and count for least in the squared error.
        level = np.abs(window.last_values) / (window.running_mean(np.abs(window.values), MEMORY) + TINY) + 0.05
        sizes = np.nan_to_num(level ** (power / 4 - 0.5)) * window.spreads
        sizes = np.outer(sizes, sizes[learned])
        self._shared = process.lasting * sizes + process.calendar + changes.own @ changes.own[learned].T
        self._passing = process.passing * sizes
        features = {name: np.hstack([group.features for group in groups]) for name, groups in changes.groups.items()}
        self._kernels = {name: values @ values[learned].T for name, values in features.items()}
        moves = [process.estimates(self._kernel(outlook), changes.series) for outlook in OUTLOOKS]
        self._moves = np.column_stack(moves)
        self.estimates = changes.scale.back(changes.before[:, None] + self._moves)  # by row and outlook

    def _kernel(self, outlook: Outlook) -> np.ndarray:
        kernel = outlook.passing * self._passing
        kernel += self._shared
        for name, prior in outlook.priors.items():
            kernel += prior * self._kernels[name]
        return kernel

    def parts(self, row: int) -> np.ndarray:
        """For each outlook, what each term, and lastly the calendar, adds to the last value."""
        process, changes = self._process, self._changes
        parts = np.zeros((len(OUTLOOKS), len(self._window.names) + 1))
        for part, outlook in zip(parts, OUTLOOKS, strict=True):
            duals = process.duals(self._kernel(outlook), changes.series, row)
            part[-1] = process.calendar[row] @ duals
            for name, prior in outlook.priors.items():
                for group in changes.groups[name]:
                    part[:-1] += prior * group.parts[row] * (duals @ group.features[process.learned])
        moves = self._moves[row]
        slopes = (self.estimates[row] - self._window.last_values[row]) / np.where(np.abs(moves) > 1e-9, moves, np.inf)
        return parts * slopes[:, None]
