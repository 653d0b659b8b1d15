"""What the words around a noisy one say: of its capitals, and of each norm that it may have."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy_geosocial.memo import Memo
from spacy_geosocial.text.lexicon import english
from spacy_geosocial.text.normalizing.candidates import Shape, is_common
from spacy_geosocial.text.normalizing.usage import EDGE, Usage, is_word

RAREST_PAIR = 6.9  # the web's pairs are listed down to about this rarity
SURE = 2.0
FOREIGN_LEAD = 2  # words
# A word that may be meant as it is stays, unless its norm loses less than this on either side and fits this well.
MOST_LOSS, MOST_LOSS_IN_NOISE, LEAST_FIT = 2.0, 4.0, 0.5
_DETERMINERS = frozenset("a an the my your our no".split())
_TITLES = frozenset("Dr Mr Mrs Ms Miss Prof Sgt Rev".split())
_LETTERS = frozenset("bcdefghjklmpqstvxz")  # those that seldom stand for a word
_VOWEL = re.compile("[aeiou]", re.IGNORECASE)


class Option(NamedTuple):
    norm: str
    odds: float


def is_marker(words: Sequence[str], index: int) -> bool:
    """The "RT" before a repost is no word of it."""
    return words[index] in ("RT", "rt", "Rt") and (
        not index or any("@" in word for word in words[index + 1 : index + 3])
    )


def shape_at(words: Sequence[str], index: int) -> Shape:
    word = words[index]
    if word.islower():
        return Shape.LOWER
    near = (*words[max(index - 2, 0) : index], *words[index + 1 : index + 3])
    around = [other for other in near if other[0].isalpha() and len(other) > 1]
    if word.isupper():
        return Shape.SHOUTED if 2 * sum(map(str.isupper, around)) > len(around) else Shape.UPPER
    opens = not index or not (words[index - 1][0].isalnum() or words[index - 1] == ",")
    in_headline = len(around) > 2 and all(other[0].isupper() for other in around)
    return Shape.USUAL_CAPITAL if word[1:].islower() and (opens or in_headline) else Shape.NAME


class Surroundings:
    def __init__(self, usage: Usage, also_words: Iterable[str]) -> None:
        self._usage = usage
        self._also_words = frozenset(also_words)
        self._fit = Memo(self._affinities, 50_000)
        self._is_unknown = Memo[str, bool](lambda word: not usage.of(word.lower()).standing).__getitem__
        self._foreignness = Memo(self._foreignness_of).__getitem__

    def rows(
        self, words: Sequence[str], options: dict[int, tuple[Option, ...]]
    ) -> Iterator[tuple[int, str, list[float]]]:
        """For each option that may stand: its odds, and how much better than the word it goes with those beside it."""

        def neighbour(index: int, side: int) -> str:
            if index in options and options[index][0].odds > 0:
                return options[index][0].norm.split()[side]
            return word if 0 <= index < len(words) and is_word(word := words[index].lower()) else EDGE

        # In a post that is not English, an unknown word is no slip.
        spelt = list(filter(str.isalpha, words))
        if sum(map(self._foreignness, spelt)) >= FOREIGN_LEAD:
            return
        unknown = sum(map(self._is_unknown, spelt))
        doubted = {index for index in options if words[index].lower() in self._also_words or _is_initials(words, index)}
        is_noisy = any(own[0].odds > SURE and index not in doubted for index, own in options.items())
        for index, own in options.items():
            if _is_code(words, index):
                continue
            before, word, after = neighbour(index - 1, -1), words[index].lower(), neighbour(index + 1, 0)
            as_it_is = (*self._fit[before, word], *self._fit[word, after])
            is_a_word, is_short, in_a_name = word in self._also_words, len(word) < 3, self._in_a_name(words, index)
            foreignness = max(unknown - self._is_unknown(word), 0) / (len(spelt) + 1)
            for norm, odds in own:
                changed = (*self._fit[before, norm.partition(" ")[0]], *self._fit[norm.rpartition(" ")[2], after])
                gains, fit = [new - old for new, old in zip(changed, as_it_is, strict=True)], changed[0] + changed[2]
                if in_a_name and norm.isalpha():
                    fits = False
                elif is_a_word:
                    # "the cause of" and "two ill children" are right, however often those words are slips elsewhere.
                    loss = -min(gains[0] + gains[1], gains[2] + gains[3], sum(gains))
                    fits = loss < MOST_LOSS_IN_NOISE if is_noisy else loss < MOST_LOSS and fit > LEAST_FIT
                elif index in doubted and before not in _DETERMINERS:
                    # So are "the ATM" and "IMO warns".
                    is_slang = (" " in norm or word == "u") and words[index] not in self._also_words
                    fits = is_slang or (is_noisy and fit > LEAST_FIT)
                else:
                    fits = index not in doubted
                # A short word says little by itself, so its context counts for more.
                of_word = is_a_word, foreignness, len(word) == 1, is_short and is_noisy
                if fits:
                    yield index, norm, [1.0, odds, *of_word, *gains, *(is_short * gain for gain in gains)]

    def _foreignness_of(self, word: str) -> int:
        """1 for another language's word, and -1 for an English one. Short words are in every language."""
        use = self._usage.of(word.lower())
        return 0 if len(word) < 3 else 1 if use.abroad > use.zipf + 0.7 else -bool(use.standing)

    def _in_a_name(self, words: Sequence[str], index: int) -> bool:
        """ "Jessica Yu", "Tho Nguyen", "Dr Wen" and "Lula da Silva". Nobody is called Pls."""
        word, before, after = words[index], words[index - 1] if index else "", "".join(words[index + 1 : index + 2])
        if word.islower():
            return len(word) < 4 and before.istitle() and after.istitle() and any(map(self._is_name, (before, after)))
        if not _VOWEL.search(word) or len(set(word)) + 2 < len(word):
            return False
        shape = shape_at(words, index)
        if shape == Shape.NAME and (before.rstrip(".") in _TITLES or self._is_name(before)):
            return True
        if shape == Shape.NAME and after.istitle() and self._usage.of(word.lower()).standing:
            return True
        return shape != Shape.SHOUTED and len(word) < 4 and self._is_name(after)

    def _is_name(self, word: str) -> bool:
        if not word.istitle() or len(word) < 3:
            return False
        use = self._usage.of(word.lower())
        return not use.capitals < 0.7 or (use.name_kind > 0 and not is_common(use))

    def _affinities(self, pair: tuple[str, str]) -> tuple[float, float]:
        """How well two words go together, in posts and on the web."""
        lexicon = english()
        by_chance = sum(lexicon.look_up(word)[0] or 9 for word in pair)
        on_the_web = by_chance - (lexicon.pair_rarity(*pair) or max(by_chance, RAREST_PAIR))
        return self._usage.affinity(*pair), math.log(10) * on_the_web


def _is_initials(words: Sequence[str], index: int) -> bool:
    word = words[index]
    return word.isupper() and len(word) < 4 and word != "RT" and shape_at(words, index) == Shape.UPPER


def _is_code(words: Sequence[str], index: int) -> bool:
    """A road such as "M8", the "N" of a wind, the unit in "10 u", or one of the letters in "zones b, c and d"."""
    word = words[index]
    if len(word) == 1:
        near = (*words[max(index - 2, 0) : index], *words[index + 1 : index + 3])
        is_unit = index > 0 and words[index - 1].isdecimal() and words[index - 1] not in ("2", "4")
        if word.isupper() and word not in "UR" and shape_at(words, index) == Shape.UPPER:
            return True
        return is_unit or (word.lower() in _LETTERS and not _LETTERS.isdisjoint(map(str.lower, near)))
    return len(word) == 2 and word[0].isupper() and word[1].isdecimal() and word != "B4"
