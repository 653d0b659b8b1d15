"""The published methods, which regress the series on the terms alone. Settings are chosen on forward folds."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path, lars_path
from sklearn.model_selection import TimeSeriesSplit

from spacy_geosocial.trends.nowcasting.intervals import rolling_interval
from spacy_geosocial.trends.nowcasting.window import Reasons, Window

PENALTIES = np.geomspace(1, 0.01, 25)  # of the least one that lets no term in
CONSENSUS = np.linspace(1, 0.4, len(PENALTIES))  # the share of the bootstraps that must choose a term
BOOTSTRAPS, FOLDS = 20, 3
MOST_STEPS, MOST_TERMS = 100, 500
L1_RATIO = 0.5

Path = Callable[[np.ndarray, np.ndarray], np.ndarray]  # from standard terms and centred values to weights by setting


def _penalties(terms: np.ndarray, values: np.ndarray, shares: np.ndarray = PENALTIES) -> np.ndarray:
    return shares * np.abs(values @ terms).max() / len(values)


def _along_lars(terms: np.ndarray, values: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """The path is straight between its knots."""
    kept, weights = _unlike(terms), np.zeros((terms.shape[1], len(penalties)))
    knots, _, path = lars_path(terms[:, kept], values, method="lasso", alpha_min=penalties[-1], max_iter=MOST_STEPS)
    places = np.interp(-penalties, -knots, np.arange(len(knots)))
    weights[kept] = path @ np.maximum(1 - np.abs(np.arange(len(knots))[:, None] - places), 0)
    return weights


def _unlike(terms: np.ndarray) -> np.ndarray:
    """The first of each set of columns that are equal or opposite, as rare terms' often are. LARS gives up at a tie."""
    marks = np.abs(np.random.default_rng(0).normal(size=len(terms)) @ terms).round(8)
    return np.sort(np.unique(marks, return_index=True)[1])


def _lasso(terms: np.ndarray, values: np.ndarray) -> np.ndarray:
    return _along_lars(terms, values, _penalties(terms, values))


def _elastic_net(terms: np.ndarray, values: np.ndarray) -> np.ndarray:
    return enet_path(terms, values, l1_ratio=L1_RATIO, alphas=_penalties(terms, values) / L1_RATIO, tol=1e-3)[1]


def _bolasso(terms: np.ndarray, values: np.ndarray, setting: int) -> np.ndarray:
    """Least squares on the terms that the LASSO keeps choosing in resamples of the periods (Bach, 2008)."""
    penalty, votes = _penalties(terms, values)[[setting]], np.zeros(terms.shape[1])
    for rows in np.random.default_rng(0).integers(len(values), size=(BOOTSTRAPS, len(values))):
        drawn = terms[rows] - terms[rows].mean(axis=0)
        votes += _along_lars(drawn, values[rows] - values[rows].mean(), penalty)[:, 0] != 0
    weights = np.zeros((len(votes), len(CONSENSUS)))
    for column, consensus in zip(weights.T, CONSENSUS, strict=True):
        stable = votes / BOOTSTRAPS >= consensus - 1e-9
        column[stable] = np.linalg.lstsq(terms[:, stable], values, rcond=None)[0]
    return weights


def _weights(path: Path, terms: np.ndarray, values: np.ndarray) -> np.ndarray:
    """In the terms' own units. Only those that correlate most enter the path, which saves most of its time."""
    sizes, values = terms.std(axis=0), values - values.mean()
    sizes[sizes <= 1e-9 * np.abs(terms).max(axis=0)] = np.inf
    standard = (terms - terms.mean(axis=0)) / sizes
    if not (strengths := np.abs(values @ standard)).any():
        return np.zeros((len(sizes), len(PENALTIES)))
    kept = np.argsort(-strengths, kind="stable")[:MOST_TERMS]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # with more terms than periods, some are redundant
        found = path(standard[:, kept], values / values.std())
    weights = np.zeros((len(sizes), len(PENALTIES)))
    weights[kept] = found * values.std() / sizes[kept, None]
    return weights


def _best_setting(path: Path, terms: np.ndarray, values: np.ndarray) -> tuple[int, np.ndarray]:
    """With its errors on the folds, which are the later half of the values."""
    folds = []
    for past, ahead in TimeSeriesSplit(FOLDS, test_size=len(values) // (2 * FOLDS)).split(values):
        moves = (terms[ahead] - terms[past].mean(axis=0)) @ _weights(path, terms[past], values[past])
        folds.append(moves + (values[past].mean() - values[ahead])[:, None])
    errors = np.vstack(folds)
    best = int((errors**2).sum(axis=0).argmin())
    return best, errors[:, best]


class Regression:
    """A period with no posts gets no estimate, nor does any while there are too few to learn from."""

    def __init__(self, window: Window, method: str) -> None:
        rows = np.flatnonzero((window.has_posts & ~np.isnan(window.values))[window.settled])
        if len(rows) < 2 * FOLDS:
            self.expected = self.low = self.high = np.full(len(window.values), np.nan)
            return
        terms, values = window.terms[rows], window.values[rows]
        path: Path = _elastic_net if method == "elastic-net" else _lasso
        setting, errors = _best_setting(path, terms, values)
        if method == "bolasso":
            path = partial(_bolasso, setting=setting)
            setting, errors = _best_setting(path, terms, values)
        self._parts = (window.terms - terms.mean(axis=0)) * _weights(path, terms, values)[:, setting]
        self._mean = values.mean()
        centres = np.where(window.has_posts, self._mean + self._parts.sum(axis=1), np.nan)
        # The interval must rest on estimates out of sample, so those of the folds stand for the past.
        centres[: window.start] = np.nan
        centres[rows[-len(errors) :]] = values[-len(errors) :] + errors
        self.expected = np.maximum(centres, window.floor)
        self.low, self.high = rolling_interval(window, self.expected)

    def reasons(self, row: int) -> Reasons:
        parts = self._parts[row]
        return Reasons(parts, {"mean": self._mean, "floor": max(self.expected[row] - (self._mean + parts.sum()), 0)})
