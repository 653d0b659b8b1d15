"""Vectors for towns, whose dot product falls with distance (Kejriwal and Szekely)."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

import marisa_trie
import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import pairwise_km

FORMAT = ("file of place vectors", 1)
NEIGHBOURS = 10
SAMPLE = 1000


class PlaceVectors:
    """Unit vectors, by a place's id."""

    def __init__(self, path: Path | str) -> None:
        self._file = packed.Packed(Path(path), *FORMAT)
        self._ids = self._file.trie("ids")
        self._vectors = self._file.array("vectors")
        self.about: dict[str, Any] = self._file.meta

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __contains__(self, place_id: str) -> bool:
        return place_id in self._ids

    def __getitem__(self, place_id: str) -> np.ndarray:
        if place_id not in self._ids:
            raise GeosocialError(f"{place_id} has no vector: only the towns that were embedded have one")
        return self._vectors[self._ids[place_id]]

    def nearest(self, place_id: str, count: int = NEIGHBOURS) -> list[tuple[str, float]]:
        """The other places whose vectors are most like this one's, each with the dot product."""
        if count < 1:
            raise GeosocialError(f"the count is {count}, but must be at least 1")
        products = self._vectors @ self[place_id]
        rows = [row for row in _largest(products, count + 1).tolist() if row != self._ids[place_id]]
        return [(self._ids.restore_key(row), products.item(row)) for row in rows[:count]]

    def write_word2vec(self, file: TextIO) -> None:
        file.write("{} {}\n".format(*self._vectors.shape))
        line = "%s" + " %.5f" * self._vectors.shape[1] + "\n"
        file.writelines(
            line % (self._ids.restore_key(row), *vector.tolist()) for row, vector in enumerate(self._vectors)
        )


def pack_vectors(ids: list[str], vectors: np.ndarray, about: Mapping[str, Any]) -> bytes:
    keys = marisa_trie.Trie(ids)
    order = np.argsort([keys[place_id] for place_id in ids])
    return packed.pack(*FORMAT, about, {"ids": keys, "vectors": vectors[order].astype(np.float32)})


def neighbour_keeping(points: np.ndarray, vectors: np.ndarray, seed: int) -> dict[str, float]:
    """Over a sample of towns: how many of the ten nearest on the ground are so by vector, and how far each ten lie."""
    sample = np.random.default_rng(seed).permutation(len(points))[:SAMPLE]
    kept, by_vector, on_ground = [], [], []
    for rows in np.array_split(sample, -(-len(sample) // 20)):
        for row, km, products in zip(rows, pairwise_km(points[rows], points), vectors[rows] @ vectors.T, strict=True):
            km[row], products[row] = np.inf, -np.inf
            true, found = (_largest(values, min(NEIGHBOURS, len(points) - 1)) for values in (-km, products))
            kept.append(np.isin(found, true).mean())
            by_vector += km[found].tolist()
            on_ground += km[true].tolist()
    return {
        "kept": round(float(np.mean(kept)), 3),
        "median_km_by_vector": round(float(np.median(by_vector)), 1),
        "median_km_on_ground": round(float(np.median(on_ground)), 1),
    }


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    rows = np.argpartition(-values, min(count, len(values)) - 1)[:count]
    return rows[np.argsort(-values[rows], kind="stable")]
