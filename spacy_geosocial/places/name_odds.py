"""Telling places from ordinary words by the gazetteer and word frequencies alone. Odds are in tenfolds."""

import math
from collections.abc import Iterator
from typing import Any

from spacy_geosocial.gazetteer import Gazetteer
from spacy_geosocial.gazetteer.matcher import matcher_for
from spacy_geosocial.gazetteer.names import Role
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.cues import CUES, LOCATIVES
from spacy_geosocial.text.lexicon import english

LEAST_ODDS = -2.0  # below this, a match is not even a candidate
LOCATIVE_ODDS = 1.5
# The sum of a place's prominence and its name's rarity at which the word means the place half the time.
EVEN_FIT = 11.7


class NameOdds:
    """Finds the gazetteer's names in a list of tokens, each with its odds of meaning the place."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._matcher = matcher_for(gazetteer)
        self._lexicon = english()
        self._odds = Memo(self._word_odds)

    def __reduce__(self) -> tuple[Any, ...]:
        return NameOdds, (self._gazetteer,)

    def __call__(self, words: list[str]) -> list[tuple[int, int, float]]:
        single = list(map(self._odds.__getitem__, words))
        found = []
        for start, end, sense in self._matcher.long_names(words):
            capitalised = words[start][0].isupper() and words[end - 1][0].isupper()
            if (odds := sense.prominence - (3.0 if capitalised else 5.5)) > LEAST_ODDS:
                found.append((start, end, odds))
                single[start:end] = [-math.inf] * (end - start)
        found += [(index, index + 1, odds) for index, odds in enumerate(single) if odds > LEAST_ODDS]
        return sorted(found)

    def _word_odds(self, word: str) -> float:
        key, sense, _ = self._matcher.word(word)
        if sense is None or len(key) < 2 or (sense.role == Role.CODE and word.islower()):
            return -math.inf
        rarity, in_dictionary = self._lexicon.look_up(key)
        odds = sense.prominence + min(rarity or math.inf, 6.5) - EVEN_FIT
        if word.islower():
            return odds - (2.5 if in_dictionary else 0.8)
        return odds - (1.5 if len(key) <= 3 and not word.isupper() else 0)


def likely_places(words: list[str], names: list[tuple[int, int, float]]) -> Iterator[tuple[int, int, float]]:
    """The names that are more likely a place than not, once the word before each is weighed, with a score."""
    for start, end, odds in names:
        if start and CUES.get(words[start - 1].lower()) in LOCATIVES:
            odds += LOCATIVE_ODDS
        if odds > 0:
            yield start, end, round(1 / (1 + math.exp(-odds)), 4)
