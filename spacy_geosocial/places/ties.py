"""How each of some places stands to each of some others: in it, around it, near it or apart."""

from collections.abc import Sequence

import numpy as np

from spacy_geosocial.gazetteer import Gazetteer, Place
from spacy_geosocial.gazetteer.place import pairwise_km, unit_vectors

_LEVELS = ("district", "region", "country", "continent")
# Where several apply, the first counts.
TIES = (
    "same",
    *(f"in {kind}" for kind in _LEVELS),
    *(f"holds as {kind}" for kind in _LEVELS),
    "both countries",
    "within 25 km",
    "within 80 km",
    "within 250 km",
    "same region",
    "within 700 km",
    "same country",
    "apart",
    "unlisted",  # of the chance that the mention is none of its candidates
)
SAME, FIRST_IN, FIRST_HOLDS, APART, UNLISTED = map(
    TIES.index, ("same", "in district", "holds as district", "apart", "unlisted")
)
CLOSE = TIES.index("within 25 km")
_BOTH_COUNTRIES, _SAME_REGION, _SAME_COUNTRY = map(TIES.index, ("both countries", "same region", "same country"))
# Each tie as the other place sees it.
REVERSED = np.arange(len(TIES), dtype=np.uint8)
REVERSED[FIRST_IN : FIRST_HOLDS + len(_LEVELS)] = np.roll(REVERSED[FIRST_IN : FIRST_HOLDS + len(_LEVELS)], len(_LEVELS))
_LIMITS_KM = np.array([25, 80, 250, 700])
_BY_DISTANCE = np.array([*(TIES.index(f"within {km} km") for km in _LIMITS_KM), APART], np.uint8)


class Spots:
    """Places, indexed by what holds them and by what they hold, so that two lists compare in one pass."""

    def __init__(self, gazetteer: Gazetteer, places: Sequence[Place]) -> None:
        self.points = unit_vectors([place.lat for place in places], [place.lon for place in places])
        self.radii = np.array([place.radius_km for place in places])
        # Each maps a key to the places that have it. Tuples cost the garbage collector nothing in a cache.
        self.ids: dict[str, tuple[int, ...]] = {}
        self.within: dict[int | str, tuple[int, ...]] = {}
        self.covering: dict[int | str, tuple[int, ...]] = {}
        self.levels = tuple(_LEVELS.index(place.kind) if place.kind in _LEVELS else -1 for place in places)
        self.regions: set[int] = set()
        for number, place in enumerate(places):
            self.ids[place.id] = (number,)
            within, covered = gazetteer.within_keys(place), gazetteer.covered_keys(place)
            for index, keys in ((self.within, within.values()), (self.covering, covered)):
                for key in keys:
                    index[key] = (*index.get(key, ()), number)
            if isinstance(region := within.get("region"), int):
                self.regions.add(region)


def ties_between(own: Spots, other: Spots) -> np.ndarray:
    """Numbers in `TIES`: a row for each of `own`, and a column for each of `other`."""
    # Two large areas are not near for having their middles close.
    km = np.maximum(pairwise_km(own.points, other.points), np.maximum.outer(own.radii, other.radii))
    ties = _BY_DISTANCE[_LIMITS_KM.searchsorted(km)]

    def tie(rows: Sequence[int], columns: Sequence[int], value: int) -> None:
        block = np.ix_(rows, columns) if len(rows) > 1 < len(columns) else (rows, columns)
        ties[block] = np.minimum(ties[block], value)

    for key in own.within.keys() & other.within.keys():
        if isinstance(key, str) or key in own.regions:
            tie(own.within[key], other.within[key], _SAME_COUNTRY if isinstance(key, str) else _SAME_REGION)
    country = _LEVELS.index("country")
    if country in own.levels and country in other.levels:
        rows, columns = ([n for n, level in enumerate(side.levels) if level == country] for side in (own, other))
        tie(rows, columns, _BOTH_COUNTRIES)
    for key in own.within.keys() & other.covering.keys():
        for column in other.covering[key]:
            tie(own.within[key], (column,), FIRST_IN + other.levels[column])
    for key in own.covering.keys() & other.within.keys():
        for row in own.covering[key]:
            tie((row,), other.within[key], FIRST_HOLDS + own.levels[row])
    for place_id in own.ids.keys() & other.ids.keys():
        tie(own.ids[place_id], other.ids[place_id], SAME)
    return ties
