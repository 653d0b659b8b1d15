"""Scoring estimators on known homes that are held out."""

from collections.abc import Hashable, Iterable, Mapping

import numpy as np
import pandas as pd
from sklearn.base import clone

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.users.beliefs import NEAR, Guesses
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.locator import Locator
from spacy_geosocial.users.towns import NO_TOWN, km_apart, towns
from spacy_geosocial.users.user import NEAR_KM, TooLittleEvidence, User

LEAST_HOMES = 10
RANKS = (3, 5)
_SHARES = ("coverage", f"within_{NEAR_KM}_km", "town", "region", "country", *(f"at_{rank}" for rank in RANKS))


def evaluate(
    users: Iterable[User],
    locators: Mapping[str, Locator],
    held_out: float | Iterable[Hashable] = 0.2,
    random_state: int | None = 0,
) -> pd.DataFrame:
    """A row for each estimator, which is fitted with the homes and geotags of some known users gone.

    `held_out` is a share of those users, or their ids. Shares are of all who are held out, placed or not.
    Errors and the mean confidence are of the placed.
    """
    crowd = users if isinstance(users, Crowd) else Crowd(users)
    known = crowd.known()
    rows = _held_out(crowd, np.flatnonzero(known != NO_TOWN), held_out, random_state)
    shown, points, scores = crowd.hiding(rows), crowd.true_points()[rows], {}
    for name, locator in locators.items():
        try:
            scores[name] = scores_of(clone(locator).fit(shown).guesses(shown, rows), known[rows], points)
        except TooLittleEvidence:
            scores[name] = {"users": len(rows), **dict.fromkeys(_SHARES, 0.0)}
    columns = ["users", *_SHARES, "mean_km", "median_km", "confidence"]
    return pd.DataFrame(list(scores.values()), pd.Index(list(scores), name="method"), columns)


def _held_out(crowd: Crowd, homes: np.ndarray, wanted: float | Iterable[Hashable], seed: int | None) -> np.ndarray:
    if len(homes) < LEAST_HOMES:
        raise TooLittleEvidence(
            f"an evaluation needs {LEAST_HOMES} users with a given home or geotags, and there are {len(homes)}"
        )
    if not isinstance(wanted, Iterable):
        check_share(wanted)
        return np.sort(np.random.default_rng(seed).permutation(homes)[: int(np.ceil(wanted * len(homes)))])
    rows = np.unique([crowd.rows.get(str(user), -1) for user in wanted])
    if not (len(rows) and np.isin(rows, homes).all()):
        raise GeosocialError("the ids to hold out must be those of users with known homes, and one at least")
    return rows


def check_share(held_out: float) -> None:
    if not 0 < held_out <= 1:
        raise GeosocialError(f"the share to hold out must be over 0 and at most 1, and is {held_out}")


def scores_of(guesses: Guesses, truth: np.ndarray, points: np.ndarray) -> dict[str, float]:
    """`truth` has each user's town, and `points` their unit vector."""
    world, first = towns(), guesses.towns[:, 0]
    is_placed = first != NO_TOWN
    km = np.where(guesses.towns == NO_TOWN, np.inf, km_apart(world.points[guesses.towns], points[:, None]))
    in_areas = [is_placed & (area[first] == area[truth]) for area in (world.region_group, world.country)]
    at_ranks = [km[:, :rank].min(axis=1) <= NEAR_KM for rank in RANKS]
    rights = [is_placed, km[:, 0] <= NEAR_KM, first == truth, *in_areas, *at_ranks]
    scores = {"users": len(first)} | {name: float(right.mean()) for name, right in zip(_SHARES, rights, strict=True)}
    if is_placed.any():
        scores["mean_km"], scores["median_km"] = float(km[is_placed, 0].mean()), float(np.median(km[is_placed, 0]))
        scores["confidence"] = float(guesses.chances[is_placed, NEAR].mean())
    return scores
