"""Choosing each word's norm: trees weigh the candidates once for each spelling, and the words around then decide."""

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import compress, count
from operator import mul

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.normalizing.candidates import Candidates, Shape, Source
from spacy_geosocial.text.normalizing.sounds import STRETCH
from spacy_geosocial.text.normalizing.surroundings import Option, Surroundings, is_marker, shape_at
from spacy_geosocial.text.normalizing.trees import Trees, as_rows
from spacy_geosocial.text.normalizing.usage import is_word, plain_word, usage

FORMAT = ("normaliser", 1)
BUNDLED_NORMALIZER = packed.BUNDLED / "english.normalizer"
LEAST_ODDS = -3.5  # no context saves a candidate below this
STRETCHED_ODDS = 2.0
_OF_A_STRETCH = Source.UNSTRETCHED | Source.OF_ANOTHER_FORM
MOST_OPTIONS = 3


class Ranker:
    def __init__(self, file: packed.Packed, split: Callable[[str], Sequence[str]]) -> None:
        self.file = file
        self._usage = usage()
        self._candidates = Candidates(self._usage, file.meta["pairs"], file.meta["listed"], split)
        self._trees = Trees(file)
        self._weights = file.meta["context_weights"]
        self._found = Memo(self._candidates.of)
        self._options = Memo(self._options_of)
        self._surroundings = Surroundings(self._usage, file.meta["also_words"])
        self._is_doubted = Memo(self._may_change).__getitem__

    def __call__(self, words: Sequence[str], kept: Container[int] = ()) -> dict[int, str]:
        """The norms of those words that have another, by their positions."""
        options = {}
        for index in compress(count(), map(self._is_doubted, words)):
            if index in kept or is_marker(words, index):
                continue
            if found := self._options[plain_word(words[index]), shape_at(words, index)]:
                options[index] = found
        if not options:
            return {}
        rows = self._surroundings.rows(words, options)
        scored = sorted((sum(map(mul, self._weights, row, strict=True)), index, norm) for index, norm, row in rows)
        return {index: norm for score, index, norm in scored if score > 0}

    def _may_change(self, token: str) -> bool:
        word = plain_word(token)
        if not is_word(word):
            return False
        # An unknown word's candidates are costly, and wait until it is seen to be no name.
        return not self._usage.of(word).standing or bool(self._found[word])

    def _options_of(self, spelling: tuple[str, Shape]) -> tuple[Option, ...]:
        if not self._candidates.may_be_noisy(*spelling) or not (found := self._found[spelling[0]]):
            return ()
        return best_options(
            spelling[0], found, self._trees.log_odds(as_rows(self._candidates.features(*spelling, found)))
        )


def best_options(word: str, found: Mapping[str, int], odds: np.ndarray) -> tuple[Option, ...]:
    # The corpus often leaves "sooo" as it is, but a stretched word is never standard.
    if STRETCH.search(word) and len(set(word)) > 1:
        odds = odds + STRETCHED_ODDS * np.array([bool(sources & _OF_A_STRETCH) for sources in found.values()])
    ranked = sorted(map(Option, found, odds.tolist(), strict=True), key=lambda option: -option.odds)
    return tuple(option for option in ranked[:MOST_OPTIONS] if option.odds > LEAST_ODDS)
