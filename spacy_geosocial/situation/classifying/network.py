"""The classifier: a convolution over word vectors, beside a linear model of words and pairs of words."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.situation.classifying.vocabulary import GAP, Vocabulary

FORMAT = ("classifier", 1)
BUNDLED_CLASSIFIER = packed.BUNDLED / "crisis.classifier"
WINDOW = 3  # a word and its two neighbours
PAIR_BITS = 16
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Weights(NamedTuple):
    filters: np.ndarray  # a window of vectors by filter
    thresholds: np.ndarray  # by filter
    head: np.ndarray  # filter by class
    terms: np.ndarray  # hashed pairs and then words, by class
    bias: np.ndarray  # by class


class Batch:
    """Texts laid end to end. A text's positions are its words and the gap after them, so none is empty."""

    def __init__(self, rows: np.ndarray, vectors: np.ndarray) -> None:
        self.edges = np.flatnonzero(rows == GAP)
        self.lengths = np.diff(self.edges)
        self.words = rows[1:]
        mixed = (rows[:-1] << 32 | self.words).astype(np.uint64) * _MIXER
        self.pairs = ((mixed ^ mixed >> np.uint64(29)) * _MIXER >> np.uint64(64 - PAIR_BITS)).astype(np.intp)
        around = np.array([rows[:-1], self.words, np.append(rows[2:], GAP)])
        # The window on a gap would reach into the next text.
        around[:, self.edges[1:] - 1] = GAP
        self.windows = vectors.take(around.T, 0).reshape(len(self.words), -1).astype(np.float32)

    def highest(self, values: np.ndarray) -> np.ndarray:
        # `np.maximum.reduceat` is several times slower on wide rows.
        return np.array([np.maximum.reduce(values[start:end]) for start, end in pairwise(self.edges.tolist())])

    def sum_of_terms(self, terms: np.ndarray) -> np.ndarray:
        each = terms.take(self.pairs, 0).astype(np.float32) + terms.take(self.words + (1 << PAIR_BITS), 0)
        return np.add.reduceat(each, self.edges[:-1]) / np.sqrt(self.lengths)[:, None]


def softmax(logits: np.ndarray) -> np.ndarray:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def pack_classifier(labels: Sequence[str], vocabulary: Vocabulary, weights: Weights, temperature: float = 1.0) -> bytes:
    """Weights are stored as small whole numbers. Their sums are exact, so no result depends on its batch."""
    step = {name: float(np.abs(getattr(weights, name)).max()) / 127 or 1.0 for name in ("filters", "head", "terms")}
    parts = {name: np.rint(getattr(weights, name) / size).astype(np.int8) for name, size in step.items()}
    parts |= {
        "thresholds": np.rint(weights.thresholds / step["filters"]),
        "bias": weights.bias / temperature,
        "keys": vocabulary.keys,
        "vectors": vocabulary.vectors,
    }
    steps = {"head_step": step["filters"] * step["head"] / temperature, "term_step": step["terms"] / temperature}
    return packed.pack(*FORMAT, {"labels": list(labels), **steps}, parts)


class Network:
    def __init__(self, source: Path | bytes = BUNDLED_CLASSIFIER) -> None:
        self.file = file = packed.Packed(source, *FORMAT)
        self.labels: tuple[str, ...] = tuple(file.meta["labels"])
        self.vocabulary = Vocabulary(file.trie("keys"), file.array("vectors"))
        stored = Weights._make(map(file.array, Weights._fields))
        self._weights = stored._replace(filters=stored.filters.astype(np.float32), head=stored.head.astype(np.float64))

    def logits(self, texts: Iterable[Iterable[str]]) -> np.ndarray:
        """A row for each of some texts, given as tokens."""
        batch, weights = Batch(self.vocabulary.encode(texts), self.vocabulary.vectors), self._weights
        found = np.maximum(batch.highest(batch.windows @ weights.filters) - weights.thresholds, 0)
        terms = batch.sum_of_terms(weights.terms) * self.file.meta["term_step"]
        return found @ weights.head * self.file.meta["head_step"] + terms + weights.bias
