"""Correcting a ballot's odds by how they fared on known homes that were hidden."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from spacy_geosocial.users.beliefs import CLOSE, COUNTRY, NEAR, REGION, SCALES, agreements
from spacy_geosocial.users.combining.ballot import Ballot
from spacy_geosocial.users.towns import NO_TOWN

PULL = 4.0  # of the weights towards no correction
NEWTON_STEPS = 25
FEATURES = 12  # of a source


class Case(NamedTuple):
    """A ballot, with what else bears on its chances."""

    ballot: Ballot
    crowding: np.ndarray  # the share of all users who live near each candidate
    ties: np.ndarray  # each user's number

    def features(self, source: str) -> np.ndarray:
        """By feature, user and candidate. All are 0 where the source is silent, so that it corrects nothing there."""
        if source not in self.ballot.masses:
            return np.zeros((FEATURES, *self.crowding.shape), np.float32)
        mass, total = self.ballot.masses[source], self.ballot.totals[source]
        speaks, ties = total > 0, np.log1p(self.ties, dtype=np.float32)[:, None] / 2
        root, share = np.sqrt(mass), mass[NEAR] / (total + 1e-6)
        features = (
            speaks,
            total,
            speaks * (np.log(self.crowding + 1e-3, dtype=np.float32) / 2 + 1.5),
            np.log1p(100 * mass[NEAR]) / 2,
            mass[NEAR].max(axis=1, keepdims=True) - mass[NEAR],
            share,
            share * ties,
            root[NEAR] * ties,
            *(2 * root[scale] for scale in (NEAR, CLOSE, REGION, COUNTRY)),
        )
        return np.array(np.broadcast_arrays(*features), np.float32)


class Calibration:
    """A logistic regression for each scale, on top of the ballot's own odds. With no trials it changes nothing."""

    def __init__(self, trials: Sequence[tuple[Case, np.ndarray]] = ()) -> None:
        """A trial is a case and its users' true towns."""
        self.users = sum(int((case.ballot.candidates[:, 0] != NO_TOWN).sum()) for case, _ in trials)
        self._weights: dict[str, np.ndarray] = {}
        if sources := sorted({source for case, _ in trials for source in case.ballot.masses}):
            features, odds, right = (np.hstack(part) for part in zip(*_examples(trials, sources), strict=True))
            weights = np.array([_fit(features.T.astype(float), odds[scale], right[scale]) for scale in SCALES])
            self._weights = dict(zip(sources, np.hsplit(weights.astype(np.float32), len(sources)), strict=True))

    def chances(self, case: Case) -> np.ndarray:
        """By scale, user and candidate."""
        odds, totals = case.ballot.odds(), case.ballot.totals
        # No trial had geotags, so none tells how to weigh the rest beside them.
        applies = totals["geotags"] == 0 if "geotags" in totals else True
        for source in filter(totals.__contains__, self._weights):
            odds += applies * np.tensordot(self._weights[source], case.features(source), 1)
        chances = expit(odds)
        chances[CLOSE] = np.minimum(chances[CLOSE], chances[NEAR])
        chances[COUNTRY] = np.maximum(chances[COUNTRY], chances[REGION])
        return chances


def _examples(trials: Sequence[tuple[Case, np.ndarray]], sources: list[str]) -> Iterator[tuple[np.ndarray, ...]]:
    """Each has a column for each candidate."""
    for case, truth in trials:
        is_there = case.ballot.candidates != NO_TOWN
        features = np.concatenate([case.features(source) for source in sources])
        right = np.array(agreements(case.ballot.candidates, truth[:, None]))[..., 0]
        yield features[:, is_there], case.ballot.odds()[:, is_there], right[:, is_there]


def _fit(features: np.ndarray, offsets: np.ndarray, right: np.ndarray) -> np.ndarray:
    """By Newton's method, since scikit-learn's regression takes no offsets."""

    def loss(weights: np.ndarray) -> float:
        odds = offsets + features @ weights
        return float(np.logaddexp(0, odds).sum() - odds @ right + PULL * weights @ weights / 2)

    weights = np.zeros(features.shape[1])
    for _ in range(NEWTON_STEPS):
        chances = expit(offsets + features @ weights)
        slope = features.T @ (chances - right) + PULL * weights
        rooted = features * np.sqrt(chances * (1 - chances))[:, None]
        step = np.linalg.solve(rooted.T @ rooted + PULL * np.eye(len(weights)), slope)
        if step @ slope < 0.01:
            break
        before = loss(weights)
        while loss(weights - step) > before:
            step /= 2
        weights -= step
    return weights
