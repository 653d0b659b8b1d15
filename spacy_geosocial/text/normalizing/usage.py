"""How words are used today: how often, how they are capitalised, beside what, and whether they are standard."""

import math
import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.memo import Memo

FORMAT = ("table of usage", 1)
BUNDLED_USAGE = packed.BUNDLED / "english.usage"
ZIPF_STEPS = 20
VECTOR_SCALE = 127
EDGE = "$"  # stands for a mark, a link or the end of the post
# What may be changed: no number, handle, link, hashtag, clitic or word in another script, and nothing endless.
is_word = re.compile(r"(?=.{1,60}$)[0-9]*[a-z][a-z0-9]*(?:'[a-z]+)?").fullmatch


def plain_word(token: str) -> str:
    return token.lower().replace("’", "'")


class Standing(IntEnum):
    NONE = 0
    REAL = 1  # some dictionary has it
    STANDARD = 2  # a noisy word may be put as it


class Use(NamedTuple):
    zipf: float = 0.0  # log10 of its count in a billion words
    abroad: float = 0.0  # the same, in the other language that uses it most
    in_posts: int = 0
    capitals: float = math.nan  # the share of its uses inside a post's sentence that are capitalised
    standing: int = Standing.NONE
    name_kind: int = 0  # its number in `oov.NAME_KINDS`
    vector: int = 0  # its row; the first is all noughts


class Usage:
    def __init__(self, file: packed.Packed) -> None:
        self._file = file
        self.words, self._pairs, self._sounds, self._spelling = map(file.trie, ("words", "pairs", "sounds", "spelling"))
        self._columns = [file.column(name) for name in Use._fields]
        self._pair_counts = file.column("pair_counts")
        self._vectors = file.array("vectors")
        self._total = file.meta["words_in_posts"]
        self.of = Memo(self._read).__getitem__

    def _read(self, word: str) -> Use:
        number = self.words.get(word)
        if number is None:
            return Use()
        zipf, abroad, in_posts, capitals, *rest = (column[number] for column in self._columns)
        return Use(
            zipf / ZIPF_STEPS, abroad / ZIPF_STEPS, in_posts, capitals / 100 if capitals <= 100 else math.nan, *rest
        )

    def spelling_words(self, letter: str) -> list[str]:
        """The commoner standard words that begin with it."""
        return self._spelling.keys(letter)

    def sounding_like(self, sound: str) -> list[str]:
        return [key[len(sound) + 1 :] for key in self._sounds.iterkeys(sound + " ")]

    def likeness(self, word: str, others: list[str]) -> list[float]:
        """The cosines of their vectors, or NaN where there is none."""
        own, rows = self.of(word).vector, [self.of(other).vector for other in others]
        if not own:
            return [math.nan] * len(others)
        products = (self._vectors[rows] @ self._vectors[own].astype(np.float32)).tolist()
        return [product / VECTOR_SCALE**2 if row else math.nan for product, row in zip(products, rows, strict=True)]

    def affinity(self, first: str, second: str) -> float:
        """The log of how much oftener than by chance the two stand together in posts."""
        number = self._pairs.get(f"{first} {second}")
        expected = self.of(first).in_posts * self.of(second).in_posts / self._total
        return math.log(((0 if number is None else self._pair_counts[number]) + 0.5) / (expected + 0.5))


@cache
def usage() -> Usage:
    return Usage(packed.Packed(BUNDLED_USAGE, *FORMAT))
