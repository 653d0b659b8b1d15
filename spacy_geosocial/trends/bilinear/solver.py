"""Penalised least squares for one side. scikit-learn's solvers cannot give each output a matrix of its own."""

from typing import NamedTuple

import numpy as np

from spacy_geosocial.trends.bilinear.design import Design
from spacy_geosocial.trends.bilinear.penalty import Penalty

FEWEST_ADDED = 50
MOST_STEPS = 1000


class Solution(NamedTuple):
    weights: np.ndarray  # outputs by members, in the units of the data
    intercepts: np.ndarray
    fitted: np.ndarray  # outputs by periods


def solve(design: Design, targets: np.ndarray, penalty: Penalty, start: np.ndarray, tol: float) -> Solution:
    """`targets` are outputs by periods, with means of zero.

    Only a working set of members is solved for. It grows until no other member would leave zero.
    """
    weights = np.zeros_like(design.scales)
    np.divide(start[:, design.members], design.scales, out=weights, where=design.scales > 0)
    penalty = penalty.among(design.members).counting(design.scales.any(axis=0))
    working = weights.any(axis=0)
    fitted = np.zeros_like(targets)
    while True:
        if len(members := np.flatnonzero(working)):
            columns = design.columns(members)
            weights[:, members] = _descend(columns, targets, penalty.among(members), weights[:, members], tol)
            fitted = (weights[:, None, members] @ columns)[:, 0]
        moved = penalty.shrunk(weights + design.correlations(targets - fitted), 1)
        pull = np.abs(moved).max(axis=0) * ~working
        if not len(pulled := np.flatnonzero(pull > tol)):
            break
        working[pulled[np.argsort(-pull[pulled], kind="stable")[: max(FEWEST_ADDED, len(members))]]] = True
    weights *= design.scales
    of_all = np.zeros_like(start)
    of_all[:, design.members] = weights
    return Solution(of_all, -(weights * design.means).sum(axis=1), fitted)


def _descend(columns: np.ndarray, targets: np.ndarray, penalty: Penalty, weights: np.ndarray, tol: float) -> np.ndarray:
    """FISTA, with backtracking, and a restart whenever its momentum points uphill."""
    periods = targets.shape[1]
    fitted = (weights[:, None] @ columns)[:, 0]
    ahead, fitted_ahead, step, pace = weights, fitted, 1.0, 1.0
    for _ in range(MOST_STEPS):
        downhill = (columns @ (targets - fitted_ahead)[..., None])[..., 0] / periods
        while True:
            new = penalty.shrunk(ahead + step * downhill, step)
            fitted_new = (new[:, None] @ columns)[:, 0]
            move, rise = new - ahead, fitted_new - fitted_ahead
            if np.abs(move).max() <= tol * step:
                return new
            if step * np.vdot(rise, rise) <= periods * np.vdot(move, move):
                break
            step *= 0.7
        if np.vdot(move, new - weights) < 0:
            pace = 1.0
        pace, before = (1 + (1 + 4 * pace**2) ** 0.5) / 2, pace
        momentum = (before - 1) / pace
        ahead, fitted_ahead = new + momentum * (new - weights), fitted_new + momentum * (fitted_new - fitted)
        weights, fitted = new, fitted_new
    return weights
