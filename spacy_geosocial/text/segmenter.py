"""Splitting a hashtag into words: a Viterbi search for the cheapest reading. Costs are in -log10 of a probability."""

import math
from collections.abc import Iterator
from itertools import pairwise

import regex

from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.names import Role, key_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.text.tag_words import STEPS, SYMBOLS, symbols_of, tag_words

# Chosen on the train and dev splits of STAN, on CamelCase tags held out from the posts, and on tags made of towns.
CUT = 0.3
UNKNOWN_WORD = 2.0  # and its spelling
PLACE = 12.3  # less the place's prominence
LEADING_CODE = 1.0  # less for the region that opens "#gastorm"
LOCAL_WORD = 7.0  # a word of a region's names
NUMBER = 1.25
NUMBER_ENDING = 1.0  # "5th", "80s", "10k"
CODE = 4.5  # "A330"
JOIN_AT_CAPITAL = 3.0  # reading on across the "F" of "HoustonFlood"
JOIN_AFTER_CAPITALS = 0.5  # and of "NYCFlood"
CUT_AGAINST_CASE = 2.5  # cutting where a tag with capitals has none
CUT_IN_CAPITALISED = 0.5  # and where only its first letter is one
CUT_IN_CAPITALS = 1.0
BEAM = 2.0  # no word is tried from a position that costs this much more than a later one
LONGEST_PHRASE = 40

_RUN = regex.compile(r"(?P<latin>[\p{Latin}0-9][\p{Latin}\p{M}0-9]*)|\d+|_+|[^\p{Latin}\d_]+")
_NUMBER = regex.compile(r"([0-9]+)(?:st|nd|rd|th|s|k)?")

# A reading's last phrase: where it starts, the bits of the cuts inside it, and the reading before it.
Reading = tuple[int, int, "Reading"] | None


class Segmenter:
    def __init__(self, atlas: Atlas) -> None:
        self._gazetteer = atlas.world
        self._local_words = [region.model.words.prefixes for region in atlas.regions]
        self._words = tag_words()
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
            plain = regex.sub("[^a-z0-9]", "x", "".join(key_of(letter)[:1] or "x" for letter in letters))
        cuts, reading = [len(plain)], self._cheapest_reading(plain, _cut_costs(letters, plain))
        while reading:
            start, inner, reading = reading
            cuts += [start + cut for cut in reversed(_positions(inner))] + [start]
        return ["".join(letters[start:end]) for start, end in pairwise(reversed(cuts))]

    def _cheapest_reading(self, plain: str, cut_costs: list[float]) -> Reading:
        size, table = len(plain), self._words
        word_costs, cuts, pair_costs, letter_costs = table.word, table.cut, table.pair, table.letters
        best = [0.0] + [math.inf] * size
        readings: list[Reading] = [None] * (size + 1)
        # By a word's extent: its cost as the second of a pair, and the reading that ends with the first.
        seconds: dict[tuple[int, int], tuple[float, Reading]] = {}
        numbers = {} if plain.isalpha() else _numbers(plain)
        unknown, unknown_start, trigram = math.inf, 0, 0
        for start, symbol in enumerate(symbols_of(plain)):
            # Of the unknown words that run through this letter, only the cheapest so far can win.
            unknown += letter_costs[trigram * SYMBOLS + symbol] / STEPS
            trigram = trigram % SYMBOLS**2 * SYMBOLS + symbol
            if start > 1:
                cost = best[start - 2] + cut_costs[start - 2] + CUT + UNKNOWN_WORD + table.openings[trigram] / STEPS
                if cost < unknown:
                    unknown, unknown_start = cost, start - 2
                if symbol and (cost := unknown + letter_costs[trigram * SYMBOLS] / STEPS) < best[start + 1]:
                    best[start + 1], readings[start + 1] = cost, (unknown_start, 0, readings[unknown_start])

            before, step = readings[start], cut_costs[start] + CUT
            base = best[start] + step
            # A position inside a number leads nowhere, so it must not rule others out.
            if not numbers and base - BEAM > min(best[start + 1 : start + 12]):
                continue
            rest = plain[start : start + LONGEST_PHRASE]
            firsts: dict[int, tuple[float, Reading]] = {}
            for key, number in table.keys_at(rest):
                end, cut, pair = start + len(key), cuts[number], pair_costs[number]
                if pair and cut in firsts:
                    cost, reading = firsts[cut]
                    cost += pair / STEPS
                    if cost < seconds.setdefault((start + cut, end), (cost, reading))[0]:
                        seconds[start + cut, end] = cost, reading
                if word_costs[number]:
                    cost, reading = base + word_costs[number] / STEPS, before
                    if (second := seconds.pop((start, end), None)) and second[0] + step < cost:
                        cost, reading = second[0] + step, second[1]
                    if cut and not pair:
                        cost += min(cut_costs[start + cut], 0)
                    if end == size:
                        cost += table.endings.get(key, 0)
                    firsts[end - start] = cost, (reading := (start, 0, reading))
                    if cost < best[end]:
                        best[end], readings[end] = cost, reading
            for end, cost, inner in (*self._names_at(start, rest, cut_costs), *numbers.get(start, ())):
                if base + cost < best[end]:
                    best[end], readings[end] = base + cost, (start, inner, before)
        return readings[size]

    def _names_at(self, start: int, rest: str, cut_costs: list[float]) -> Iterator[tuple[int, float, int]]:
        """The end, the cost and the inner cuts of each name that `rest` begins with."""
        for length, sense in self._gazetteer.names_at(rest):
            cost = PLACE - sense.prominence
            inner = 0 if sense.cuts.bit_count() == length - 1 else sense.cuts  # "N.Y." is one word
            if not start and sense.role == Role.CODE and sense.kind == "region":
                cost -= LEADING_CODE
            if inner:
                # A name's words come apart whatever the case says: "#Newyork".
                cost += sum(min(cut_costs[start + cut], 0) for cut in _positions(inner))
            yield start + length, cost, inner
        for words_at in self._local_words:
            yield from ((start + len(word), LOCAL_WORD, 0) for word in words_at(rest) if len(word) > 3)


def _numbers(plain: str) -> dict[int, list[tuple[int, float, int]]]:
    """The same for numbers and codes, by where they start."""
    found = {}
    for number in _NUMBER.finditer(plain):
        start, end = number.span(1)
        found[start] = [(end, NUMBER, 0), (number.end(), NUMBER + NUMBER_ENDING, 0)]
        if end - start < 4:
            found[start - 1] = [(end, CODE, 0)]
    return found


def _positions(bits: int) -> list[int]:
    return [position for position in range(bits.bit_length()) if bits >> position & 1]


def _cut_costs(letters: list[str], plain: str) -> list[float]:
    """What a cut before each letter costs. It is negative where the capitals ask for one."""
    costs = [0.0] * len(letters)
    upper = list(map(str.isupper, letters))
    is_mixed = any(upper) and any(map(str.islower, letters))
    if plain.isalpha() and not is_mixed:
        return costs
    against_case = CUT_AGAINST_CASE if any(upper[1:]) else CUT_IN_CAPITALISED
    for index in range(1, len(letters)):
        digits = plain[index - 1].isdigit() + plain[index].isdigit()
        if digits or not is_mixed:
            costs[index] = math.inf if digits == 2 else 0.0
        elif not upper[index]:
            # "NYCflood" has a cut here, and "NYCFlood" one letter earlier.
            costs[index] = 0.0 if index > 1 and upper[index - 1] and upper[index - 2] else against_case
        elif not upper[index - 1]:
            costs[index] = -JOIN_AT_CAPITAL
        elif index + 1 < len(letters) and letters[index + 1].islower():
            costs[index] = -JOIN_AFTER_CAPITALS
        else:
            costs[index] = CUT_IN_CAPITALS
    return costs
