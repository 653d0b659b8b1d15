"""The learned weights of a mention's candidates. A score is a sum of log-odds, and the last is that of "none of them".

Another mention, the geotag or the profile adds the log of its tie's odds, averaged over the places that it may be.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Gazetteer, Place
from spacy_geosocial.gazetteer.area import Area
from spacy_geosocial.packed import BUNDLED
from spacy_geosocial.places.candidates import Candidate
from spacy_geosocial.places.ties import APART, CLOSE, TIES, UNLISTED, Spots

if TYPE_CHECKING:
    from spacy_geosocial.gazetteer.regions.store import Region

BUNDLED_RANKER = BUNDLED / "ranker.json"
# What the other place is to the mention.
SOURCES = ("container", "content", "neighbour", "geotag", "profile")
# The larger an area, the less it says.
_AREA_SIZES = ((400, "small area"), (1500, "area"), (math.inf, "wide area"))
FAMOUS = 7.0


class Local(NamedTuple):
    """A candidate from a region."""

    region: Region
    row: int
    place: Place
    score: float
    is_bare: bool  # the mention lacks its "Avenue" or "Park"

    @property
    def shape(self) -> Any:
        return self.region.shape(self.row)


class Options:
    """What a mention may mean, and how likely each is before the rest of its post is weighed."""

    def __init__(
        self, gazetteer: Gazetteer, places: list[Place], scores: np.ndarray, local: Sequence[Local] = ()
    ) -> None:
        self._gazetteer = gazetteer
        self.places = places
        self.scores = scores
        self.local = local
        self.leanings: np.ndarray | None = None  # the part of each score that is due to the area or a region
        self.local_part = slice(len(places) - len(local), len(places))  # they are the last of the places
        self.chances = softmax(scores)

    @cached_property
    def spots(self) -> Spots:
        return Spots(self._gazetteer, self.places)


class Evidence(NamedTuple):
    source: str
    other: Options
    share: float = 1.0  # many neighbours say much the same, so each counts for less


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def features(
    found: Sequence[Candidate], places: Sequence[Place], unlisted: Sequence[str], area: Area | None
) -> list[tuple[float, tuple[str, ...]]]:
    """The prominence and the traits of each candidate, and then of "none of them"."""
    rows = [*((candidate.prominence, candidate.traits) for candidate in found), (0.0, tuple(unlisted))]
    if area is None:
        return rows
    # The world's great cities are talked of in any collection.
    return [
        (value, traits + standing + ("famous, and apart",) * (value > FAMOUS and standing[0].endswith("apart")))
        for (value, traits), standing in zip(rows, area_traits(places, area), strict=True)
    ]


def area_traits(places: Sequence[Place], area: Area) -> list[tuple[str, ...]]:
    return [(f"{_size(area)}: {standing}",) for standing in (*map(area.standing, places), "unlisted")]


def _size(area: Area) -> str:
    return next(name for km, name in _AREA_SIZES if area.radius_km <= km)


class Ranker:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights
        self._odds = {source: np.exp([weights.get(f"{source}: {tie}", 0.0) for tie in TIES]) - 1 for source in SOURCES}
        self._weigh = cache(lambda traits: sum(weights.get(trait, 0.0) for trait in traits))

    def scores(self, rows: Sequence[tuple[float, tuple[str, ...]]]) -> np.ndarray:
        slope = self._weights["prominence"]
        return np.array([slope * prominence + self._weigh(traits) for prominence, traits in rows])

    def inside_odds(self, area: Area) -> float:
        """What lying in an area adds to a candidate's lead over "none of them"."""
        return self._weigh((f"{_size(area)}: inside",)) - self._weigh((f"{_size(area)}: unlisted",))

    def support_of_region(self, source: str, ties: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """Every town has a Broad Street, so a region's places speak only for the candidates right by them."""
        return np.log1p(self._odds[source][np.where(ties > CLOSE, APART, ties)] @ chances)

    def support(self, own: Options, source: str, other: Options, ties: np.ndarray) -> np.ndarray:
        """What another place adds to each score. The chance that it is unlisted, or a region's, adds nothing."""
        odds, gains = self._odds[source], np.empty(len(own.scores))
        listed = other.local_part.start
        gains[:-1] = odds[ties[:, :listed]] @ other.chances[:listed]
        gains[-1] = odds[UNLISTED] * (1 - other.chances[-1])
        return np.log1p(gains)


@cache
def bundled_ranker() -> Ranker:
    try:
        return Ranker(json.loads(BUNDLED_RANKER.read_bytes()))
    except (OSError, ValueError) as error:
        raise GeosocialError(f"cannot open {BUNDLED_RANKER} ({error}): reinstall spacy_geosocial") from error
