"""A bilinear model of series in time, which may take their own past into account."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone

from spacy_geosocial.trends.bilinear.estimators import BilinearModel
from spacy_geosocial.trends.bilinear.own_past import last_known, own_past


@dataclass(frozen=True)
class SeriesModel:
    model: BilinearModel
    uses_past: bool  # the model is then of what the series' own past leaves unexplained
    periods: np.ndarray  # the positions that it was fitted to

    def estimate(self, row: sparse.csr_array, past: pd.DataFrame, ahead: int) -> np.ndarray:
        """For the period of this row of X, which is so many after the last of `past`."""
        return self.model.predict(row)[0] + (from_own_past(past, ahead) if self.uses_past else 0)


def from_own_past(past: pd.DataFrame, ahead: int) -> np.ndarray:
    return own_past(past, ahead)(past.ffill().to_numpy(float)[-1])


def fit_series(
    model: BilinearModel, X: sparse.csr_array, values: pd.DataFrame, usable: np.ndarray, delay: int, past: bool
) -> SeriesModel:
    """With `past`, it is fitted both to the values and to what their past leaves, and the held-out errors decide.

    Posts that tell a value outright explain the first better, and posts that tell of news the second.
    """
    levels, periods = values.to_numpy(float), np.flatnonzero(usable[: len(values)])
    plain = SeriesModel(clone(model).fit(X[periods], levels[periods]), False, periods)
    left = levels - own_past(values, delay)(last_known(values, delay))
    periods = periods[np.isfinite(left[periods]).all(axis=1)]
    if not (past and len(periods)):
        return plain
    with_past = SeriesModel(clone(model).fit(X[periods], left[periods]), True, periods)
    errors, others = with_past.model.held_out_error_, plain.model.held_out_error_
    return plain if np.mean((errors - others) / np.maximum(errors + others, 1e-300)) > 0 else with_past
