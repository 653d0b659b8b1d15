"""How well a sentence reads, by a trigram model of the collection."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from spacy_geosocial.situation.wording import Wording
from spacy_geosocial.text.lexicon import english

EDGE = ""
SHARES = (0.3, 0.3, 0.2, 0.2)  # of the collection's trigrams, its bigrams, the web's bigrams and the web's words
RAREST = 8.0


class TrigramModel:
    def __init__(self, wordings: Iterable[Wording]) -> None:
        words = list(chain.from_iterable((EDGE, EDGE, *wording) for wording in wordings))
        words.append(EDGE)
        self._words = Counter(words)
        self._pairs = Counter(pairwise(words))
        self._triples = Counter(zip(words, words[1:], words[2:], strict=False))

    def quality(self, wording: Sequence[str]) -> float:
        """1 / (1 - the mean log probability), from 0 to 1."""
        words = (EDGE, EDGE, *wording, EDGE)
        logs = [math.log(self._chance(*words[index : index + 3])) for index in range(len(words) - 2)]
        return 1 / (1 - sum(logs) / len(logs))

    def _chance(self, first: str, second: str, word: str) -> float:
        lexicon = english()
        alone, before = (lexicon.look_up(each)[0] or RAREST for each in (word, second))
        together = lexicon.pair_rarity(second, word)
        # One is taken off each count, or every post would be fluent for being in the collection.
        chances = (
            max(self._triples[first, second, word] - 1, 0) / max(self._pairs[first, second], 1),
            max(self._pairs[second, word] - 1, 0) / max(self._words[second], 1),
            min(10 ** (before - together), 1) if together else 0,
            10**-alone,
        )
        return sum(share * chance for share, chance in zip(SHARES, chances, strict=True))
