"""The likelihood of Backstrom, Sun and Marlow: the chance of a tie falls with distance as a(b + km)^-c."""

from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import softmax

from spacy_geosocial.gazetteer.place import pairwise_km
from spacy_geosocial.users.beliefs import Beliefs, beliefs_of, chunks, largest, stacked
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.network.locators import NetworkLocator
from spacy_geosocial.users.network.ties import weighted
from spacy_geosocial.users.network.walk import known_pairs
from spacy_geosocial.users.towns import NO_TOWN, km_apart, towns

BAND_EDGES_KM = np.concatenate([[0], np.geomspace(2, 20_100, 30)])
SAMPLE = 1500  # of the known homes, whose pairs stand for all pairs
USUAL_B, USUAL_C = 10.0, 1.0  # what few ties are drawn towards
MOST_FRIENDS = 24  # towns of them, the most strongly tied
MOST_CHANCE = 0.5


class BackstromLocator(NetworkLocator):
    """The likeliest of the friends' towns, given the ties that a user has and lacks. It learns `a_`, `b_` and `c_`."""

    def __init__(self, celebrity: float = 50.0, random_state: int | None = 0) -> None:
        self.celebrity, self.random_state = celebrity, random_state

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        super().learn(crowd, known)
        homes = np.flatnonzero(known != NO_TOWN)
        self.sample_ = np.random.default_rng(self.random_state).permutation(known[homes])[:SAMPLE]
        self.homes_ = len(homes)
        points = towns().points[self.sample_]
        km = km_apart(points[:, None], points)[np.triu_indices(len(points), 1)]
        pairs, lengths = (np.histogram(km, BAND_EDGES_KM, weights=weights)[0] for weights in (None, km.astype(float)))
        tied = np.histogram(known_pairs(crowd.ties, known, homes)[1], BAND_EDGES_KM)[0] / 2
        seen, share = pairs > 0, len(km) / max(len(homes) * (len(homes) - 1) / 2, 1)
        self.a_, self.b_, self.c_ = _fit_decay(lengths[seen] / pairs[seen], pairs[seen] / (share or 1), tied[seen])
        return self

    def chance_of_tie(self, km: np.ndarray) -> np.ndarray:
        return np.minimum(self.a_ * (self.b_ + km) ** -self.c_, MOST_CHANCE)

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        homes, points = np.flatnonzero(known != NO_TOWN), towns().points
        at_home = beliefs_of(homes, known[homes], np.ones(len(homes)), crowd.ties.shape[0])
        ties, of_strangers = weighted(crowd.ties, self.celebrity), self._of_strangers(np.unique(known[homes]))
        parts = []
        for chunk in chunks(len(rows)):
            places, weights = largest(csr_array(ties[rows[chunk]] @ at_home), MOST_FRIENDS)
            spots = points[places]
            chances = self.chance_of_tie(pairwise_km(spots, spots))
            scores = np.einsum("uct,ut->uc", np.log(chances / (1 - chances)), weights) + of_strangers[places]
            total = weights.sum(axis=1, keepdims=True)
            # Friends know each other, so many of them say less than their number.
            likely = softmax(np.where(places == NO_TOWN, -1e9, scores / np.sqrt(1 + total)), axis=1)
            likely *= total / (total + 1)
            users, columns = np.nonzero(places != NO_TOWN)
            parts.append(beliefs_of(users, places[users, columns], likely[users, columns], len(places)))
        return stacked(parts)

    def _of_strangers(self, places: np.ndarray) -> np.ndarray:
        """For each of these towns, the log chance of having no tie at all from there."""
        points, found = towns().points, np.zeros(len(towns()), np.float32)
        for chunk in chunks(len(places)):
            chances = self.chance_of_tie(pairwise_km(points[places[chunk]], points[self.sample_]))
            found[places[chunk]] = np.log1p(-chances).mean(axis=1) * self.homes_
        return found


def _fit_decay(km: np.ndarray, pairs: np.ndarray, ties: np.ndarray) -> tuple[float, float, float]:
    """By the Poisson likelihood of the ties in each band of distance."""

    def scale(b: float, c: float) -> float:
        return float((ties.sum() + 1e-3) / ((pairs * (b + km) ** -c).sum() + 1e-3))

    def loss(guess: np.ndarray) -> float:
        b, c = np.exp(guess[0]), guess[1]
        pull = np.log(b / USUAL_B) ** 2 + 4 * (c - USUAL_C) ** 2
        return float(pull - ties @ np.log(scale(b, c) * (b + km) ** -c)) / (ties.sum() + 1)

    log_b, c = minimize(loss, [np.log(USUAL_B), USUAL_C], method="Nelder-Mead", bounds=[(-2, 7), (0.1, 4)]).x.tolist()
    return scale(b := float(np.exp(log_b)), c), b, c
