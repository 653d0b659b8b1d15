"""Splitting a hashtag into words: a Viterbi search for the cheapest reading. Costs are in -log10 of a probability."""

import math
from itertools import pairwise

import regex

from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.lexicon import english

# Chosen on the train and dev splits of STAN, leaning to a split, since a tag left whole hides its place.
UNKNOWN_WORD = 4.0
UNKNOWN_LETTER = 1.1
SHORT_WORD = (0.0, 2.0, 0.6)  # by length; web text is full of stray letters
PAIR = 0.3
PLACE = 12.3  # less the place's prominence
LOCAL_WORD = 7.5  # a word of a region's names
JOIN_AT_CAPITAL = 3.0  # reading on across the "F" of "HoustonFlood"
JOIN_AFTER_CAPITALS = 0.5  # and of "NYCFlood"
CUT_AGAINST_CASE = 2.5  # cutting where a tag with capitals has none
CUT_IN_CAPITALS = 1.0
ORDINARY_SHORT_WORDS = frozenset(
    "a i u am an as at be by do go he if in is it me my no of on or so to up us we".split()
)
LONGEST_PHRASE = 40

_RUN = regex.compile(
    r"(?P<latin>[\p{Latin}][\p{Latin}\p{M}]*)|\d+(?:(?i:st|nd|rd|th)|s)(?!\p{Ll})|\d+|_+|[^\p{Latin}\d_]+"
)


class Segmenter:
    def __init__(self, atlas: Atlas) -> None:
        self._gazetteer = atlas.world
        self._local_words = [region.model.words.prefixes for region in atlas.regions]
        self._lexicon = english()
        self.split = Memo(self._split, 50_000).__getitem__

    def _split(self, body: str) -> tuple[str, ...]:
        """The pieces of a hashtag less its "#". They join to give it back, so underscores are pieces too."""
        pieces: list[str] = []
        for run in _RUN.finditer(body):
            pieces += self._split_letters(run[0]) if run["latin"] else [run[0]]
        return tuple(pieces)

    def _split_letters(self, run: str) -> list[str]:
        if run.isascii():
            letters, plain = list(run), run.lower()
        else:
            letters = regex.findall(r"\P{M}\p{M}*", run)
            plain = "".join(key_of(letter)[:1] or "x" for letter in letters)
        cuts = self._cheapest_cuts(plain, _case_costs(letters))
        return ["".join(letters[start:end]) for start, end in pairwise(cuts)]

    def _cheapest_cuts(self, plain: str, cut_costs: list[float]) -> list[int]:
        size = len(plain)
        best = [0.0] + [math.inf] * size
        # The cheapest way to each position: where its last phrase starts, and the bits of the cuts inside that.
        steps = [(0, 0)] * (size + 1)
        unknown, unknown_start = math.inf, 0
        for start in range(size):
            base = best[start] + cut_costs[start]
            if base + UNKNOWN_WORD < unknown:
                unknown, unknown_start = base + UNKNOWN_WORD, start
            unknown += UNKNOWN_LETTER
            if unknown < best[start + 1]:
                best[start + 1], steps[start + 1] = unknown, (unknown_start, 0)

            rest = plain[start : start + LONGEST_PHRASE]
            for length, rarity, cut in self._lexicon.phrases_at(rest):
                cost = base + rarity
                if cut:
                    cost += PAIR + cut_costs[start + cut] + _shortness(rest[:cut]) + _shortness(rest[cut:length])
                elif length < len(SHORT_WORD):
                    cost += _shortness(rest[:length])
                if cost < best[start + length]:
                    best[start + length], steps[start + length] = cost, (start, cut and 1 << cut)
            for length, sense in self._gazetteer.names_at(rest):
                cost = base + PLACE - sense.prominence
                if sense.cuts:
                    # A name's words come apart whatever the case says: "#Newyork".
                    cost += sum(min(cut_costs[start + cut], 0) for cut in _positions(sense.cuts))
                if cost < best[start + length]:
                    best[start + length], steps[start + length] = cost, (start, sense.cuts)
            for words_at in self._local_words:
                for length in map(len, words_at(rest)):
                    if length > 3 and base + LOCAL_WORD < best[start + length]:
                        best[start + length], steps[start + length] = base + LOCAL_WORD, (start, 0)

        cuts = [size]
        while cuts[-1]:
            start, inner = steps[cuts[-1]]
            cuts += [start + cut for cut in reversed(_positions(inner))] + [start]
        return cuts[::-1]


def _shortness(word: str) -> float:
    return SHORT_WORD[len(word)] if len(word) < len(SHORT_WORD) and word not in ORDINARY_SHORT_WORDS else 0.0


def _positions(bits: int) -> list[int]:
    return [position for position in range(bits.bit_length()) if bits >> position & 1]


def _case_costs(letters: list[str]) -> list[float]:
    """What a cut before each letter costs. It is negative where the capitals ask for one."""
    upper = [letter.isupper() for letter in letters]
    costs = [0.0] * len(letters)
    if any(upper) and not all(upper):
        camel = any(upper[1:])
        for index in range(1, len(letters)):
            if not upper[index]:
                costs[index] = CUT_AGAINST_CASE if camel else 0.0
                # "NYCflood" has a cut here, and "NYCFlood" one letter earlier.
                if index > 1 and upper[index - 1] and upper[index - 2]:
                    costs[index] = 0.0
            elif not upper[index - 1]:
                costs[index] = -JOIN_AT_CAPITAL
            elif index + 1 < len(letters) and not upper[index + 1]:
                costs[index] = -JOIN_AFTER_CAPITALS
            else:
                costs[index] = CUT_IN_CAPITALS
    return costs
