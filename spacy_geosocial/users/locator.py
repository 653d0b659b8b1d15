"""What every estimator shares: scikit-learn's conventions, and the step from beliefs to homes."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.users.beliefs import Beliefs, Guesses, guesses_of
from spacy_geosocial.users.crowd import Crowd, hidden
from spacy_geosocial.users.homes import homes_of
from spacy_geosocial.users.towns import NO_TOWN, km_apart, towns
from spacy_geosocial.users.user import NEAR_KM, Home, User


class Locator(BaseEstimator):
    """`X` is users. A subclass writes `learn` and `beliefs`, in which `known` holds each user's town or NO_TOWN."""

    kinds: tuple[str, ...] = ()  # of evidence, as a home lists them

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        return self

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        raise NotImplementedError

    def known_in(self, crowd: Crowd) -> np.ndarray:
        return crowd.known()

    def guesses(self, crowd: Crowd, rows: np.ndarray) -> Guesses:
        return guesses_of(self.beliefs(crowd, self.known_in(crowd), rows))

    def fit(self, X: Iterable[User], y: Any = None) -> Self:
        """`y`, if given, takes the place of each user's `home`: a latitude and a longitude, or None."""
        crowd = X if isinstance(X, Crowd) and y is None else Crowd(_with_homes(X, y))
        self.learn(crowd, self.known_in(crowd))
        self.crowd_ = crowd
        return self

    def locate(self, X: Iterable[User] | None = None) -> dict[Hashable, Home]:
        """The homes of the users that it can place: by default, of those that it was fitted on."""
        check_is_fitted(self, "crowd_")
        crowd, rows = (self.crowd_, np.arange(len(self.crowd_))) if X is None else self.crowd_.including(list(X))
        homes = homes_of(self.guesses(crowd, rows), self.kinds)
        return {crowd.users[row].id: home for row, home in zip(rows.tolist(), homes, strict=True) if home}

    def predict(self, X: Iterable[User]) -> np.ndarray:
        """A latitude and a longitude for each user, or NaN."""
        homes = self.locate(users := list(X))
        return np.array([homes.get(user.id, (np.nan, np.nan))[:2] for user in users], float).reshape(-1, 2)

    def score(self, X: Iterable[User], y: Any = None) -> float:
        """The share of these users' known homes that are put within 161 km, with their homes and geotags hidden."""
        check_is_fitted(self, "crowd_")
        tested = Crowd(_with_homes(X, y))
        truth = tested.true_points()
        if not (is_known := ~np.isnan(truth[:, 0])).any():
            raise GeosocialError("none of the users to score has a known home")
        crowd = self.crowd_.replacing(map(hidden, tested))
        found = self.guesses(crowd, np.array([crowd.rows[key] for key in tested.rows])).towns[:, 0]
        return float(np.mean(((found != NO_TOWN) & (km_apart(towns().points[found], truth) <= NEAR_KM))[is_known]))


def _with_homes(users: Iterable[User], homes: Any) -> Sequence[User]:
    users = list(users)
    if homes is None:
        return users
    homes = list(homes.to_numpy() if hasattr(homes, "to_numpy") else homes)
    if len(homes) != len(users):
        raise GeosocialError(f"y has {len(homes):,} homes for {len(users):,} users")
    return [replace(user, home=home) for user, home in zip(users, homes, strict=True)]


class GeotagLocator(Locator):
    """By `rule`: the town at the geometric "median" of a user's geotags, the most "frequent" or the "first"."""

    kinds = ("geotags",)

    def __init__(self, rule: str = "median") -> None:
        self.rule = rule

    def known_in(self, crowd: Crowd) -> np.ndarray:
        return crowd.known(self.rule)  # which refuses an unknown rule as early as `fit`

    def guesses(self, crowd: Crowd, rows: np.ndarray) -> Guesses:
        return Guesses(*(part[rows] for part in crowd.geotags.guesses(self.rule)))
