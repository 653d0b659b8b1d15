"""The stations that report one value, searched by place and time."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from spacy_geosocial.gazetteer.place import EARTH_RADIUS_KM
from spacy_geosocial.trends.readings.reach import Reach

NONE = -1
_PAIRS_AT_ONCE = 500_000
_TIME_BITS = 40  # so that a site and a second make one key


class Sources(NamedTuple):
    """For each post, the rows of its readings and their distances, the nearest first. NONE and inf fill the rest."""

    rows: np.ndarray
    km: np.ndarray


def nearest_sites(tree: KDTree, points: np.ndarray, count: int, within_km: float) -> tuple[np.ndarray, np.ndarray]:
    """Their distances and numbers. Points are unit vectors, to which the date line and the poles are not special."""
    chord = 2 * np.sin(min(within_km / EARTH_RADIUS_KM, np.pi) / 2)
    chords, sites = tree.query(points, k=list(range(1, count + 1)), distance_upper_bound=chord + 1e-12)
    km = 2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(chords / 2, 1))
    return np.where(np.isfinite(chords), km, np.inf), sites


class Records:
    """Some `rows` of a table, in which each row has a site and a second, and each site a point."""

    def __init__(self, rows: np.ndarray, sites: np.ndarray, seconds: np.ndarray, points: np.ndarray) -> None:
        reporting, numbers = np.unique(sites[rows], return_inverse=True)
        self._tree = KDTree(points[reporting])
        self._seconds = np.unique(seconds[rows])
        # Of two readings for one moment, the later row is a correction.
        self._keys, last = np.unique(((numbers << _TIME_BITS) + seconds[rows])[::-1], return_index=True)
        self._rows = rows[::-1][last]

    def sources(self, centres: np.ndarray, cells: np.ndarray, seconds: np.ndarray, reach: Reach) -> Sources:
        """For posts in order of their cells, which are positions in `centres`."""
        shape, window = (len(cells), reach.nearest), min(60 * reach.minutes, 2 ** (_TIME_BITS - 2))
        found = Sources(np.full(shape, NONE), np.full(shape, np.inf))
        if not len(self._rows):
            return found
        posts, count = np.flatnonzero(_nearest_key(self._seconds, seconds, window) != NONE), 1
        # Most posts need only their nearest station. Only those whose neighbours are silent look further.
        while len(posts):
            unsettled = []
            for part in np.array_split(posts, min(len(posts), 1 + len(posts) * count // _PAIRS_AT_ONCE)):
                distinct, cell_of_post = np.unique(cells[part], return_inverse=True)
                near = nearest_sites(self._tree, centres[distinct], count, reach.range_km)
                km, sites = (column[cell_of_post] for column in near)
                # A site that is out of range has a number past the last, and so no reading.
                keys = _nearest_key(self._keys, (sites << _TIME_BITS) + seconds[part, None], window)
                settled = self._take(found, part, keys, km, reach) | np.isinf(km[:, -1])
                unsettled.append(part[~settled])
            posts, count = np.concatenate(unsettled), 4 * count
        return found

    def _take(self, found: Sources, posts: np.ndarray, keys: np.ndarray, km: np.ndarray, reach: Reach) -> np.ndarray:
        """Notes each post's nearest readings, and tells whether they are enough."""
        rank = np.cumsum(keys != NONE, axis=1) - 1
        post, column = np.nonzero((keys != NONE) & (rank < reach.nearest))
        found.rows[posts[post], rank[post, column]] = self._rows[keys[post, column]]
        found.km[posts[post], rank[post, column]] = km[post, column]
        return (found.km[posts, 0] <= reach.cover_km) | (rank[:, -1] + 1 >= reach.nearest)


def _nearest_key(keys: np.ndarray, wanted: np.ndarray, window: float) -> np.ndarray:
    """Positions in the sorted `keys`. Of two that are as near, the earlier."""
    after = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    before = np.maximum(after - 1, 0)
    early, late = np.abs(wanted - keys[before]), np.abs(keys[after] - wanted)
    return np.where(np.minimum(early, late) <= window, np.where(early <= late, before, after), NONE)
