"""From a place of any kind to the towns that its people live in."""

from functools import cache

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.place import KINDS, unit_vectors
from spacy_geosocial.gazetteer.store import MICRODEGREES
from spacy_geosocial.users.beliefs import Beliefs, beliefs_of, rounded, rows_of
from spacy_geosocial.users.prior import Prior
from spacy_geosocial.users.towns import NO_TOWN, towns

WIDEST_KM = 300  # the radius of the largest area, with no list of its towns, that says where someone lives
PARTS = 60  # that an area's users are divided into


class _Areas:
    """Each has a row for each of the gazetteer's."""

    def __init__(self) -> None:
        gazetteer, world_towns = world(), towns()
        kinds, leads = gazetteer.array("kind"), world_towns.leads
        country_rows = np.full(len(gazetteer.country_codes), -1)
        countries = np.flatnonzero(kinds == KINDS.index("country"))
        country_rows[gazetteer.array("country")[countries]] = countries
        # A region has too many towns to list, so it lists the largest of each patch.
        wide = [(world_towns.region[leads], leads), (country_rows[world_towns.country[leads]], leads)]
        parts = (world_towns.district, np.arange(len(world_towns))), *wide
        areas, places = map(np.concatenate, zip(*parts, strict=True))
        areas, places = areas[areas >= 0], places[areas >= 0]
        self.by_patch = np.isin(np.arange(len(gazetteer)), np.concatenate([rows for rows, _ in wide]))

        self.anchors, by_size = world_towns.of_row.copy(), np.argsort(-world_towns.population[places], kind="stable")
        listed, first = np.unique(areas[by_size], return_index=True)
        self.anchors[listed] = places[by_size[first]]
        rest = np.flatnonzero((self.anchors == NO_TOWN) & (gazetteer.array("radius_km") <= WIDEST_KM))
        # Airports and mountains have their towns, but few people live at sea.
        points = unit_vectors(*(gazetteer.array(axis)[rest] / MICRODEGREES for axis in ("lat", "lon")))
        self.anchors[rest] = world_towns.at(points, WIDEST_KM / 3)

        spots = np.setdiff1d(np.flatnonzero(self.anchors != NO_TOWN), listed, assume_unique=True)
        areas, places = np.concatenate([areas, spots]), np.concatenate([places, self.anchors[spots]])
        self.towns = beliefs_of(areas, places, np.ones(len(areas)), len(gazetteer))


_areas = cache(_Areas)


def anchors(rows: np.ndarray) -> np.ndarray:
    """The town that stands for each place: an area's largest, or the one at its point. A continent has none."""
    return _areas().anchors[rows]


def spread(places: csr_array, prior: Prior) -> Beliefs:
    """From chances with a column for each row of the gazetteer."""
    rows = np.flatnonzero(np.bincount(places.indices))
    inside = _areas().towns[rows]
    by_patch = _areas().by_patch[rows][rows_of(inside)]
    inside.data[by_patch] = prior.of_patches(inside.indices[by_patch])
    inside.data[~by_patch] = prior.of(inside.indices[~by_patch])
    return csr_array(places[:, rows] @ rounded(inside, PARTS))
