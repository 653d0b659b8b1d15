"""Telling which pieces of one name are one place."""

import numpy as np
import shapely

from spacy_geosocial.gazetteer.place import KM_PER_DEGREE

PIECES_AT_ONCE = 20_000
_GROUP_STEP = 1000  # degrees: each group has a band of the plane to itself, so that one index serves them all


def nearest_of(towns: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The number of each point's nearest town. Both are rows of longitude and latitude."""
    scale = [np.cos(np.radians(np.median(points[:, 1]))), 1]
    index = shapely.STRtree(shapely.points(towns * scale))
    chunks = np.array_split(points * scale, len(points) // PIECES_AT_ONCE + 1)
    return np.concatenate([index.nearest(shapely.points(chunk)) for chunk in chunks])


def join(groups: np.ndarray, boxes: np.ndarray, reach_km: np.ndarray) -> np.ndarray:
    """Pairs of pieces, as two rows, that are of one group and whose boxes meet once each has grown by its reach."""
    shared = np.flatnonzero(np.bincount(groups)[groups] > 1)
    shared = shared[np.argsort(groups[shared], kind="stable")]
    cuts = np.unique(np.searchsorted(groups[shared], groups[shared[PIECES_AT_ONCE::PIECES_AT_ONCE]]))
    pairs = [np.empty((2, 0), np.int64)]
    for pieces in filter(len, np.split(shared, cuts)):
        west, south, east, north = boxes[pieces].T
        tall = reach_km[pieces] / KM_PER_DEGREE
        wide = tall / np.maximum(np.cos(np.radians(south)), 0.05)
        band = _GROUP_STEP * np.unique(groups[pieces], return_inverse=True)[1]
        grown = shapely.box(west - wide, south - tall + band, east + wide, north + tall + band)
        index = shapely.STRtree(grown)
        # In small batches, each cut down to a tree, since a crowd of namesakes has a square number of pairs.
        for start in range(0, len(pieces), 500):
            found = index.query(grown[start : start + 500])
            found[0] += start
            if found.shape[1] > 10 * len(pieces):
                found = np.array([np.arange(len(pieces)), components(len(pieces), found)])
            pairs.append(pieces[found[:, found[0] > found[1]]])
    return np.concatenate(pairs, axis=1)


def components(size: int, pairs: np.ndarray) -> np.ndarray:
    """For each item, the lowest number among those that a chain of pairs links it to."""
    roots = np.arange(size)
    while (apart := roots[pairs[0]] != roots[pairs[1]]).any():
        pairs = roots[pairs[:, apart]]
        np.minimum.at(roots, pairs.max(axis=0), pairs.min(axis=0))
        while ((higher := roots[roots]) != roots).any():
            roots = higher
    return roots
