"""A bigram model of a region's names."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import marisa_trie
import numpy as np

from spacy_geosocial.gazetteer.regions.text_list import TextList
from spacy_geosocial.gazetteer.regions.wording import SPELLINGS, Words
from spacy_geosocial.packed import Packed

EDGE = "$"  # before a name's first word and after its last
BIGRAM_SHARE = 0.8


class NameCounts:
    def __init__(self) -> None:
        self._words = Counter[str]()
        self._pairs = TextList()

    def add(self, name: Words) -> None:
        self._words.update((*name, EDGE))
        self._pairs.append(*map(" ".join, pairwise((EDGE, *name, EDGE))))

    def parts(self, other_words: Iterable[str]) -> dict[str, Any]:
        """`other_words` are those of derived forms. They and the long spellings are known, with a count of nought."""
        self._words.update(dict.fromkeys(other_words, 0))
        self._words.update({spelling: 0 for spelling, word in SPELLINGS.items() if word in self._words})
        words, (pairs, numbers) = marisa_trie.Trie(self._words), self._pairs.numbered()
        return {
            "words": words,
            "words_counts": np.array([self._words[words.restore_key(n)] for n in range(len(words))], np.uint32),
            "pairs": pairs,
            "pairs_counts": np.bincount(numbers).astype(np.uint32),
        }


class NameModel:
    def __init__(self, file: Packed) -> None:
        self._file = file
        self.words, self._pairs = map(file.trie, ("words", "pairs"))
        self._word_counts, self._pair_counts = map(file.column, ("words_counts", "pairs_counts"))
        self._total = int(file.array("words_counts").sum()) + len(self.words)
        self.log_names = math.log10(self.count(EDGE) + 1)

    def log_chance(self, name: Words) -> float:
        """log10 of the chance that a name from the region is these words. Unigrams smooth the pairs that it lacks."""
        total = 0.0
        for before, word in pairwise((EDGE, *name, EDGE)):
            pair = self._pairs.get(f"{before} {word}")
            after = 0 if pair is None else self._pair_counts[pair] / self.count(before)
            total += math.log10(BIGRAM_SHARE * after + (1 - BIGRAM_SHARE) * (self.count(word) + 1) / self._total)
        return total

    def count(self, word: str) -> int:
        number = self.words.get(word)
        return 0 if number is None else self._word_counts[number]
