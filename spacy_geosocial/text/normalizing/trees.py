"""Boosted trees as plain arrays, so that scikit-learn is needed only to fit them."""

import numpy as np

from spacy_geosocial.packed import Packed


class Trees:
    """A leaf is its own child, so every row takes the same number of steps."""

    def __init__(self, file: Packed) -> None:
        self._file = file
        self._roots, self._feature, self._children = (file.array(name) for name in ("roots", "feature", "children"))
        self._threshold, self._value = (file.array(name) for name in ("threshold", "value"))

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        cells, nodes = rows.ravel(), np.broadcast_to(self._roots, (len(rows), len(self._roots)))
        starts = np.arange(0, rows.size, rows.shape[1])[:, None]
        for _ in range(self._file.meta["depth"]):
            above = cells.take(starts + self._feature.take(nodes)) > self._threshold.take(nodes)
            nodes = self._children.take(2 * nodes + above)
        return self._value.take(nodes).sum(axis=1) + self._file.meta["bias"]


def as_rows(features: list[list[float]]) -> np.ndarray:
    """What is unknown stands below every other value."""
    return np.nan_to_num(np.array(features, np.float32), nan=-99.0)
