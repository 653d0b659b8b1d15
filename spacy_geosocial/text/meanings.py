"""Small vectors of the commoner words, whose cosine says how alike they are in meaning."""

from collections.abc import Sequence
from functools import cache

import marisa_trie
import numpy as np

from spacy_geosocial import packed

FORMAT = ("table of meanings", 1)
SCALE = 127


def pack_meanings(words: Sequence[str], vectors: np.ndarray) -> bytes:
    keys = marisa_trie.Trie(words)
    rows = np.argsort([keys[word] for word in words])
    steps = np.round(vectors[rows] / np.abs(vectors).max() * SCALE).astype(np.int8)
    return packed.pack(*FORMAT, {}, {"keys": keys, "vectors": steps})


class Meanings:
    def __init__(self) -> None:
        self._file = packed.Packed(packed.BUNDLED / "english.meanings", *FORMAT)
        self._keys, self._vectors = self._file.trie("keys"), self._file.array("vectors")

    def __contains__(self, word: str) -> bool:
        return word in self._keys

    def likeness(self, words: Sequence[str]) -> np.ndarray:
        """The cosine of each pair."""
        vectors = self._vectors[[self._keys[word] for word in words]].astype(np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors @ vectors.T


@cache
def meanings() -> Meanings:
    return Meanings()
