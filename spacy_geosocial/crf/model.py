"""A trained CRF's weights, and the scores that they give each token."""

import numpy as np

from spacy_geosocial.crf.features import CONTEXT_BITS, OFFSETS, REACH, Batch, Describe
from spacy_geosocial.memo import Memo
from spacy_geosocial.packed import Packed

FORMAT = ("CRF", 1)


class Model:
    def __init__(self, file: Packed, describe: Describe) -> None:
        self.file = file
        self.labels: list[str] = file.meta["labels"]
        self.transitions = file.array("transitions").astype(np.float64)
        self._describe = describe
        # Row 0 of each table is all zeros, for the features that have no weight.
        self._word_weights = file.array("word_weights").astype(np.float32, copy=False)
        self._context_weights = file.array("context_weights").astype(np.float32, copy=False)
        self._word_rows = {name: row for row, name in enumerate(file.meta["word_features"], 1)}
        self._context_rows = np.zeros(1 << CONTEXT_BITS, np.min_scalar_type(len(self._context_weights)))
        self._context_rows[file.array("contexts")] = np.arange(1, len(self._context_weights))
        self._word_scores = Memo(self._weigh_word)

    def scores(self, batch: Batch) -> np.ndarray:
        """Each label's score at each position."""
        size = len(batch.words)
        by_word = np.frombuffer(b"".join(map(self._word_scores.__getitem__, batch.words)), np.float32)
        by_word = by_word.reshape(size, len(OFFSETS), len(self.labels))
        rows = self._context_rows.take(batch.contexts)
        scores = self._context_weights.take(rows, axis=0).sum(axis=0).astype(np.float64)
        for slot, offset in enumerate(OFFSETS):
            scores[REACH:-REACH] += by_word[REACH + offset : size - REACH + offset, slot]
        return scores

    def _weigh_word(self, word: str) -> bytes:
        rows = [row for group in self._describe(word) for row in map(self._word_rows.get, group) if row]
        return self._word_weights.take(rows, axis=0).sum(axis=0).tobytes()
