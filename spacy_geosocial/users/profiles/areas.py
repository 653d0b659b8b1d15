"""From a place of any kind to the towns that its people live in."""

from functools import cache

import numpy as np

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.place import KINDS, unit_vectors
from spacy_geosocial.gazetteer.store import MICRODEGREES
from spacy_geosocial.users.beliefs import Beliefs, beliefs_of, rounded
from spacy_geosocial.users.prior import Prior
from spacy_geosocial.users.towns import NO_TOWN, towns

WIDEST_KM = 300  # the radius of the largest area, with no list of its towns, that says where someone lives
PARTS = 60  # that an area's users are divided into


@cache
def _areas() -> tuple[np.ndarray, list[np.ndarray]]:
    """Each row's anchor, and each town's row of its district, its region and its country."""
    gazetteer, world_towns = world(), towns()
    kinds = gazetteer.array("kind")
    country_rows = np.full(len(gazetteer.country_codes), -1)
    countries = np.flatnonzero(kinds == KINDS.index("country"))
    country_rows[gazetteer.array("country")[countries]] = countries
    holders = [world_towns.district, world_towns.region, country_rows[world_towns.country]]
    found, by_size = world_towns.of_row.copy(), np.argsort(-world_towns.population, kind="stable")
    for holder in holders:
        rows, first = np.unique(holder[by_size], return_index=True)
        found[rows[rows >= 0]] = by_size[first][rows >= 0]
    rest = np.flatnonzero((found == NO_TOWN) & (gazetteer.array("radius_km") <= WIDEST_KM))
    # Airports and mountains have their towns, but few people live at sea.
    points = unit_vectors(*(gazetteer.array(axis)[rest] / MICRODEGREES for axis in ("lat", "lon")))
    found[rest] = world_towns.at(points, WIDEST_KM / 3)
    return found, holders


def anchors(rows: np.ndarray) -> np.ndarray:
    """The town that stands for each place: an area's largest, or the one at its point. A continent has none."""
    return _areas()[0][rows]


def spread(rows: np.ndarray, prior: Prior) -> Beliefs:
    """A row for each of the gazetteer's, of which these are filled."""
    world_towns, size = towns(), len(world())
    is_wanted, is_whole = np.zeros(size + 1, bool), np.zeros(size + 1, bool)
    is_wanted[rows] = True
    parts = []
    for level, holder in enumerate(_areas()[1]):
        inside = np.flatnonzero(is_wanted[holder])
        is_whole[holder[inside]] = True
        # A region has too many towns to list, so each patch's go to its largest.
        parts.append((holder[inside], world_towns.lead[inside] if level else inside, prior.of(inside)))
    rest = rows[~is_whole[rows]]
    parts.append((rest, anchors(rest), np.ones(len(rest))))
    areas, places, weights = map(np.concatenate, zip(*parts, strict=True))
    return rounded(beliefs_of(areas, places, weights, size), PARTS)
