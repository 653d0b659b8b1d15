"""The world's towns as arrays. Every home is one of them, and is handled by its number."""

from functools import cache, cached_property

import numpy as np
from scipy.spatial import KDTree

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.place import EARTH_RADIUS_KM, unit_vectors

NO_TOWN = -1
PATCH_KM = 50
LEAST_POPULATION = 500  # some towns' is not known
LARGE_TOWN = 50_000
TOWNS_TO_COMPARE = 4
FARTHEST_KM = 200  # from any town: a point beyond it is at sea, or is the 0, 0 that stands for none


class Towns:
    def __init__(self) -> None:
        self._gazetteer = gazetteer = world()
        self.rows, lat, lon, population = gazetteer.towns()
        self.population = np.maximum(population, LEAST_POPULATION).astype(float)
        self.points = np.ascontiguousarray(unit_vectors(lat, lon), np.float32)
        self.country, self.region, self.district = (
            gazetteer.array(name)[self.rows].astype(np.int64) for name in ("country", "region", "district")
        )
        # A town with no region is in one made of all such towns of its country.
        self.region_group = np.where(self.region < 0, len(gazetteer) + self.country, self.region)
        self.of_row = np.full(len(gazetteer), NO_TOWN)
        self.of_row[self.rows] = np.arange(len(self))

    def __len__(self) -> int:
        return len(self.rows)

    def place(self, town: int) -> Place:
        return self._gazetteer.place(int(self.rows[town]))

    @cached_property
    def lead(self) -> np.ndarray:
        """For each town, the largest of its patch: the part of a grid's square that is in one region."""
        squares = np.round(self.points * (EARTH_RADIUS_KM / PATCH_KM)).astype(np.int64) % 512
        keys = (self.country << 50) + ((self.region + 1) << 27) + squares @ [1 << 18, 1 << 9, 1]
        by_size = np.argsort(-self.population, kind="stable")
        _, first, patch = np.unique(keys[by_size], return_index=True, return_inverse=True)
        lead = np.empty(len(self), np.int32)
        lead[by_size] = by_size[first][patch]
        return lead

    @cached_property
    def patch_population(self) -> np.ndarray:
        """At each patch's lead, and 0 at the other towns."""
        return np.bincount(self.lead, self.population, len(self))

    @cached_property
    def leads(self) -> np.ndarray:
        return np.flatnonzero(self.patch_population)

    @cached_property
    def _trees(self) -> list[tuple[np.ndarray, KDTree]]:
        groups = np.arange(len(self)), np.flatnonzero(self.population >= LARGE_TOWN)
        return [(group, KDTree(self.points[group], balanced_tree=False)) for group in groups]

    def at(self, points: np.ndarray, within_km: float = FARTHEST_KM) -> np.ndarray:
        """The town that each point is most nearly in. A city's edge is closer to a suburb's centre than to its own."""
        if not len(points):
            return np.empty(0, np.int32)
        found = [(group, *tree.query(points, TOWNS_TO_COMPARE)) for group, tree in self._trees]
        near = np.hstack([group[numbers] for group, _, numbers in found])
        km = np.hstack([chords for _, chords, _ in found]) * EARTH_RADIUS_KM
        radius_km = self._gazetteer.array("radius_km")[self.rows[near]]
        best = np.where(km < radius_km, km / radius_km, 1 + km - radius_km).argmin(axis=1)
        return np.where(km.min(axis=1) <= within_km, near[np.arange(len(near)), best], NO_TOWN).astype(np.int32)


@cache
def towns() -> Towns:
    return Towns()


def least_cosine(km: float) -> np.float32:
    """Two unit vectors are within `km` if their product is at least this."""
    return np.float32(np.cos(km / EARTH_RADIUS_KM))


def km_apart(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Between unit vectors, pair by pair."""
    chords = np.sqrt(np.einsum("...i,...i", gaps := points - others, gaps))
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(chords / 2, 1))
