"""Users' geotags, and the town that they show."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import unit_vectors
from spacy_geosocial.posts.post import checked_geotag
from spacy_geosocial.users.beliefs import NEAR, Beliefs, Guesses, agreements, beliefs_of, largest, shares
from spacy_geosocial.users.towns import NO_TOWN, km_apart, towns
from spacy_geosocial.users.user import User

RULES = ("median", "frequent", "first")
DOUBT = 0.25  # as a number of geotags, so that one alone is right 4 times in 5
MEDIAN_STEPS = 30


def points_of(pairs: list[Any], rows: Sequence[int], users: Sequence[User], field: str) -> np.ndarray:
    """Latitudes and longitudes, with NaN for a missing one. `rows` tell whose each is."""
    degrees = np.full((len(pairs), 2), np.nan)
    for number, pair in enumerate(pairs):
        try:
            degrees[number] = checked_geotag(pair) or np.nan
        except GeosocialError:
            user = users[rows[number]]
            raise GeosocialError(
                f"user {user.id!r}: a {field} must be (latitude, longitude), and is {pair!r}"
            ) from None
    return degrees


class Geotags:
    def __init__(self, users: Sequence[User]) -> None:
        self._size = len(users)
        owners = np.repeat(np.arange(len(users)), np.array([len(user.geotags) for user in users], int))
        pairs = list(chain.from_iterable(user.geotags for user in users))
        degrees = points_of(pairs, owners.tolist(), users, "geotag")
        is_given = ~np.isnan(degrees[:, 0])
        points = unit_vectors(*degrees[is_given].T)
        places = towns().at(points)
        kept = places != NO_TOWN
        self._owners, self._points, self._places = owners[is_given][kept], points[kept], places[kept]
        self._counts = np.bincount(self._owners, minlength=self._size)

    def beliefs(self) -> Beliefs:
        return shares(beliefs_of(self._owners, self._places, np.ones(len(self._places)), self._size), DOUBT)

    def guesses(self, rule: str) -> Guesses:
        found = self._towns(rule)
        chances = self._agreeing(found) / (self._counts + DOUBT)
        return Guesses(found[:, None], chances.T, np.ones(self._size, int))

    def settled(self, rule: str) -> np.ndarray:
        """The towns that have more than half of their user's geotags near them."""
        found = self._towns(rule)
        return np.where(2 * self._agreeing(found)[NEAR] > self._counts, found, NO_TOWN)

    def _agreeing(self, found: np.ndarray) -> np.ndarray:
        """At each scale, how many of each user's geotags agree with their town."""
        scales = agreements(found[self._owners, None], self._places[:, None])
        return np.array([np.bincount(self._owners, agrees.ravel(), self._size) for agrees in scales])

    def _towns(self, rule: str) -> np.ndarray:
        if rule not in RULES:
            raise GeosocialError(f"there is no rule {rule!r} for geotags; choose from {', '.join(RULES)}")
        if rule == "frequent":
            return largest(self.beliefs(), 1)[0][:, 0]
        order = np.arange(len(self._places))
        if rule == "median":
            # Of two clusters of one size, any point between is a median. A home is a town that was visited.
            order = np.lexsort((km_apart(self._points, self._medians()[self._owners]), self._owners))
        owners, first = np.unique(self._owners, return_index=True)
        found = np.full(self._size, NO_TOWN, np.int32)
        found[owners] = self._places[order[first]]
        return found

    def _medians(self) -> np.ndarray:
        """Weiszfeld's steps on the sphere, for all users at once."""
        owners, which = np.unique(self._owners, return_inverse=True)
        weights, medians = np.ones(len(which)), np.zeros((self._size, 3))
        for _ in range(MEDIAN_STEPS):
            sums = np.column_stack([np.bincount(which, weights * axis) for axis in self._points.T])
            medians[owners] = sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 1e-12)
            weights = 1 / (km_apart(self._points, medians[self._owners]) + 0.01)
        return medians
