"""What the words of hashtags cost, in -log10 of a probability: known words, pairs of them, and unknown spellings."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np

from spacy_geosocial import packed

FORMAT = ("table of hashtag words", 1)
STEPS = 20  # of a stored cost, to each power of ten
SYMBOLS = 27  # the edge of a word, then a to z
_SYMBOL_OF = bytes(code - 96 if "a" <= chr(code) <= "z" else 0 for code in range(256))


def symbols_of(text: str) -> bytes:
    return text.encode("ascii", "replace").translate(_SYMBOL_OF)


def _steps(costs: Any) -> np.ndarray:
    return np.round(np.multiply(costs, STEPS)).clip(1, 255).astype(np.uint8)


def pack_tag_words(
    words: Mapping[str, float],
    pairs: Mapping[tuple[str, str], float],
    humps: Mapping[str, int],
    endings: Mapping[str, float],
    spelling: tuple[np.ndarray, np.ndarray],
) -> bytes:
    """A pair's cost is that of its second word after its first. Of pairs with the same letters the last stays."""
    joined = {first + second: (len(first), cost) for (first, second), cost in pairs.items()}
    keys = marisa_trie.Trie([*words, *joined])
    word, cut, pair = np.zeros((3, len(keys)), np.uint8)
    word[[keys[key] for key in words]] = _steps(list(words.values()))
    numbers = [keys[key] for key in joined]
    cut[numbers] = [length for length, _ in joined.values()]
    pair[numbers] = _steps([cost for _, cost in joined.values()])
    numbers = [keys[key] for key in humps]
    cut[numbers], pair[numbers] = list(humps.values()), 0
    openings, letters = (_steps(costs).ravel() for costs in spelling)
    parts = {"keys": keys, "word": word, "cut": cut, "pair": pair, "openings": openings, "letters": letters}
    return packed.pack(*FORMAT, {"endings": endings}, parts)


class TagWords:
    """The costs are in `STEPS`, and 0 stands for none."""

    def __init__(self, path: Path = packed.BUNDLED / "english.hashtags") -> None:
        self._file = file = packed.Packed(path, *FORMAT)
        self.keys_at = file.trie("keys").iter_prefixes_with_ids
        # By a key's number: its cost as one word; where it parts as two, and the second's cost after the first.
        # A cut with no pair is a capital inside one word, as in "YouTube".
        self.word, self.cut, self.pair = map(file.column, ("word", "cut", "pair"))
        # By symbols read as a number: the cost of a word's first three, and of a fourth after any three.
        self.openings, self.letters = map(file.column, ("openings", "letters"))
        self.endings: dict[str, float] = file.meta["endings"]  # what a common word adds as a tag's last

    def __reduce__(self) -> tuple[Any, ...]:
        return tag_words, ()


@cache
def tag_words() -> TagWords:
    return TagWords()
