"""How common English words and pairs of words are."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np

from spacy_geosocial import packed

FORMAT = ("lexicon", 1)
RARITY_STEPS = 20


def write_lexicon(path: Path, shares: Mapping[str, float], dictionary: set[str]) -> None:
    """`shares` holds words and pairs. A pair is stored without its space; of two readings the commoner stays."""
    best = {phrase.replace(" ", ""): phrase for phrase in sorted(shares, key=shares.__getitem__)}
    keys = marisa_trie.Trie(best)
    phrases = [best[keys.restore_key(number)] for number in range(len(keys))]
    parts = {
        "keys": keys,
        "rarity": np.array([round(-math.log10(shares[phrase]) * RARITY_STEPS) for phrase in phrases], np.uint8),
        "cut": np.array([max(phrase.find(" "), 0) for phrase in phrases], np.uint8),
        "in_dictionary": np.array([phrase in dictionary for phrase in phrases], np.uint8),
    }
    packed.save(path, packed.pack(*FORMAT, {}, parts))


class Lexicon:
    """A rarity is -log10 of a word's share of running text: 1.6 for "the", 8 for the rarest."""

    def __init__(self) -> None:
        self._file = file = packed.Packed(packed.BUNDLED / "english.lexicon", *FORMAT)
        self._keys = file.trie("keys")
        self._rarity, self._cut, self._in_dictionary = map(file.column, ("rarity", "cut", "in_dictionary"))

    def __reduce__(self) -> tuple[Any, ...]:
        return english, ()

    def look_up(self, word: str) -> tuple[float | None, bool]:
        """A plain lower-case word's rarity, and whether a dictionary, which has no names, lists it."""
        number = self._keys.get(word)
        if number is None or self._cut[number]:
            return None, False
        return self._rarity[number] / RARITY_STEPS, bool(self._in_dictionary[number])

    def pair_rarity(self, first: str, second: str) -> float | None:
        number = self._keys.get(first + second)
        return None if number is None or self._cut[number] != len(first) else self._rarity[number] / RARITY_STEPS

    def dictionary(self) -> Iterator[str]:
        return (word for word, number in self._keys.iteritems() if self._in_dictionary[number])


@cache
def english() -> Lexicon:
    return Lexicon()
