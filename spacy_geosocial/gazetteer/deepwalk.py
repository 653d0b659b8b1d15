"""Learning place vectors: towns in one sliding window are linked, and skip-gram reads random walks over the links."""

from collections.abc import Iterator

import numpy as np

from spacy_geosocial.errors import GeosocialError, needing_extra
from spacy_geosocial.gazetteer.place import EARTH_RADIUS_KM, unit_vectors

DIMENSIONS = 100
LEAST_TOWNS = 20
# A window holds the square root of the towns, times this: enough to span the gap between neighbours at any scale.
WINDOW_FACTOR = 3.0
LINKS = 16  # a town's shortest; the others would weigh next to nothing
WALKS = 6
STEPS = 16
CONTEXT = 5
LEARNING_RATE = 0.15  # at gensim's own, one pass leaves towns on different continents alike


def links(lat: np.ndarray, lon: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each town, the towns that it is linked to, and each link's weight."""
    points, size = unit_vectors(lat, lon), len(lat)
    reach = int(WINDOW_FACTOR * size**0.5 / 2)
    targets, km = np.empty((size, 2, LINKS), np.int32), np.empty((size, 2, LINKS))
    for side, order in enumerate((np.argsort(lat, kind="stable"), np.argsort(lon, kind="stable"))):
        for start in range(0, size, reach):
            own, window = order[start : start + reach], order[max(start - reach - LINKS, 0) : start + 2 * reach + LINKS]
            closeness = points[own] @ points[window].T
            closeness[own[:, None] == window] = -1
            best = np.argpartition(-closeness, LINKS - 1)[:, :LINKS]
            targets[own, side] = window[best]
            km[own, side] = EARTH_RADIUS_KM * np.arccos(np.take_along_axis(closeness, best, 1).clip(-1, 1))
    return targets.reshape(size, -1), (1 + km.reshape(size, -1)) ** -1.0


class _Walks:
    """gensim reads them twice, so they are made again from the seed and never held."""

    def __init__(self, targets: np.ndarray, weights: np.ndarray, seed: int) -> None:
        self._targets = targets
        self._edges = (weights.cumsum(axis=1) / weights.sum(axis=1, keepdims=True))[:, :-1]
        self._seed = seed

    def __iter__(self) -> Iterator[list[int]]:
        chance, size = np.random.default_rng(self._seed), len(self._targets)
        for _ in range(WALKS):
            for starts in np.array_split(chance.permutation(size), -(-size // 10_000)):
                steps = [starts]
                for _ in range(STEPS - 1):
                    picks = (self._edges[steps[-1]] < chance.random((len(starts), 1))).sum(axis=1)
                    steps.append(self._targets[steps[-1], picks])
                yield from np.column_stack(steps).tolist()


def deepwalk(lat: np.ndarray, lon: np.ndarray, seed: int) -> np.ndarray:
    """A unit vector for each point."""
    if len(lat) < LEAST_TOWNS:
        raise GeosocialError(f"there are {len(lat)} towns to embed, and {LEAST_TOWNS} are needed")
    with needing_extra("embed", "making vectors"):
        from gensim.models import Word2Vec
    walks = _Walks(*links(lat, lon), seed)
    # With several workers the result would depend on their timing.
    model = Word2Vec(
        walks,
        None,
        DIMENSIONS,
        LEARNING_RATE,
        window=CONTEXT,
        min_count=1,
        sample=0,
        sg=1,
        epochs=1,
        workers=1,
        seed=seed,
    )
    vectors = model.wv.vectors[[model.wv.key_to_index[town] for town in range(len(lat))]]
    vectors -= vectors.mean(axis=0)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
