"""The gazetteer's names in a profile's location, each with what its wording says of it. Odds are in tenfolds."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cache
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import CUT_BITS, key_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.context import LONGEST_PROFILE
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.text.lexicon import english

# The sum of a place's prominence and its name's rarity at which a profile means the place half the time.
EVEN_FIT = 9.2
RAREST = 6.5
RARITY_IN_CAPITALS = 5.0  # of a short word: "IN" and "ME" are not "in" and "me"
DICTIONARY_ODDS = -1.0
SHORT_WORD_ODDS = -2.0  # "fun" and "mad" are airports' codes only in capitals
FORMER_WEIGHT = 0.3  # of a place that the user says they have left
NO_COUNTRY = NO_KEY = -1

_TOKEN = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]\b|(?:[^\W\d_]++|[\u0300-\u036f\u0900-\u0e7f'’])++|[^\w\s.#]")
_FILLERS = {word for word, cue in CUES.items() if cue in ("direction", "part", "in", "from", "the", "and", "to")}
_FILLERS |= set(
    "near around outside of area county co state city town region somewhere based living live lives located "
    "currently now born raised originally via by way mostly usually sunny beautiful greetings".split()
)
_OF_ORIGIN = frozenset({"from", "born", "raised", "originally", "via"})
_ARROWS = frozenset("→➡➔➜⇒>✈") | {"to"}
_JOINERS = frozenset(",-–(/")
_FANCIES = frozenset(
    "paradise heaven hell earth world moon mars venus jupiter saturn pluto universe space nowhere everywhere anywhere "
    "somewhere global worldwide international internet wonderland neverland narnia hogwarts gotham atlantis utopia "
    "eden valhalla zion babylon mordor olympus asgard limbo nirvana".split()
)
_NO_PLACES = _FANCIES | set("she her hers him his they them".split())


class Word(NamedTuple):
    key: str  # empty for a mark
    number: int  # of the key, or NO_KEY if no name begins so
    fit: float
    is_filler: bool
    is_common: bool  # an ordinary word in lower case, such as "in" and "or"
    country: int  # that it is the code of


class Names(NamedTuple):
    """An entry for each name."""

    text: np.ndarray
    key: np.ndarray
    cuts: np.ndarray
    fit: np.ndarray  # added to a place's prominence, it gives the odds that the place is meant
    is_alone: np.ndarray  # nothing but fillers shares its part of the profile
    joins: np.ndarray  # it comes right after the name before it, so that one may lie in the other
    country: np.ndarray  # whose code comes right after it
    weight: np.ndarray


def numbered[T](values: Iterable[T]) -> tuple[list[T], np.ndarray]:
    """The distinct values, and the number of each among them."""
    numbers: dict[T, int] = defaultdict(count().__next__)
    which = np.fromiter(map(numbers.__getitem__, values), int)
    return list(numbers), which


class _Tokens:
    """Those of many texts in one row, with two empty ones around each text. An array has an entry for each."""

    def __init__(self, texts: Sequence[str], read: Callable[[str], Word]) -> None:
        self.texts, ends = ["", ""], []
        for text in texts:
            self.texts += _TOKEN.findall(text, 0, LONGEST_PROFILE)
            self.texts += "", ""
            ends.append(len(self.texts))
        self.ends = np.array(ends, int)
        self._distinct, self._which = numbered(self.texts)
        self._keys, *columns = zip(*map(read, self._distinct), strict=True)
        self.keys: list[str] = np.array(self._keys, object)[self._which].tolist()
        self.has_key = self._spread(map(bool, self._keys))
        self.number, self.fit, self.is_filler, self.is_common, self.country = (
            np.array(column)[self._which] for column in columns
        )

    def _spread(self, answers: Iterable[bool]) -> np.ndarray:
        return np.fromiter(answers, bool)[self._which]

    def among(self, texts: Set[str]) -> np.ndarray:
        return self._spread(map(texts.__contains__, self._distinct))

    def keys_among(self, keys: Set[str]) -> np.ndarray:
        return self._spread(map(keys.__contains__, self._keys))


class Scanner:
    def __init__(self) -> None:
        gazetteer = world()
        self._number_of, self._lexicon = gazetteer.key_number, english()
        self._first_sense = gazetteer.array("first_sense").data
        self._continues = gazetteer.array("continues").data
        self._countries = {code: number for number, code in enumerate(gazetteer.country_codes)}
        self._word = Memo(self._read_word).__getitem__

    def _read_word(self, text: str) -> Word:
        key = "" if text == "&" else key_of(text)
        rarity, in_dictionary = self._lexicon.look_up(key)
        is_code = text.isupper() and len(key) <= 3
        fit = min(rarity or RAREST, RAREST) + DICTIONARY_ODDS * in_dictionary
        fit += SHORT_WORD_ODDS * (in_dictionary and len(key) <= 3)
        fit = 0 if key in _NO_PLACES else max(fit, RARITY_IN_CAPITALS) if is_code else fit
        number = self._number_of(key, NO_KEY) if key else NO_KEY
        country = self._countries.get(text, NO_COUNTRY)
        is_filler = not key or (key in _FILLERS and not (is_code and len(key) == 2 and number != NO_KEY))
        return Word(key, number, fit - EVEN_FIT, is_filler, in_dictionary and not is_code, country)

    def names(self, texts: Sequence[str]) -> Names:
        """From left to right, the longest at each start."""
        tokens = _Tokens(texts, self._word)
        found = self._candidates(tokens)
        taken, joins = _taken(tokens, *found[:2])
        start, end, key, cuts = (column[taken] for column in found)
        fit, phrases = tokens.fit[start], np.flatnonzero(end > start + 1)
        bounds = zip(start[phrases].tolist(), end[phrases].tolist(), strict=True)
        fit[phrases] = [self._fit_of_phrase(tokens.keys[first], tokens.keys[last - 1]) for first, last in bounds]
        solid = np.flatnonzero(~(tokens.has_key & tokens.is_filler))
        before, after = solid[np.searchsorted(solid, start) - 1], solid[np.searchsorted(solid, end)]
        is_alone, is_arrow = ~(tokens.has_key[before] | tokens.has_key[after]), tokens.among(_ARROWS)
        is_former = tokens.keys_among(_OF_ORIGIN)[start - 1] | is_arrow[end] | is_arrow[end + 1]
        country = tokens.country[end + tokens.among({","})[end]]
        text = np.searchsorted(tokens.ends, start, side="right")
        return Names(text, key, cuts, fit, is_alone, joins, country, np.where(is_former, FORMER_WEIGHT, 1))

    def _candidates(self, tokens: _Tokens) -> list[np.ndarray]:
        """The start, end, key and cuts of the longest name at each token that has one."""
        start = np.flatnonzero(tokens.number != NO_KEY)
        key, first_sense = tokens.number[start], np.asarray(self._first_sense)
        end, cuts = start + (first_sense[key] < first_sense[key + 1]), np.zeros_like(start)
        goes_on = (np.asarray(self._continues)[key] > 0) & (tokens.has_key | tokens.among({"-", "&"}))[start + 1]
        longest = list(map(self._longest, repeat(tokens), start[goes_on].tolist(), key[goes_on].tolist()))
        end[goes_on], key[goes_on], cuts[goes_on] = np.array(longest, int).reshape(-1, 3).T
        return [column[end > start] for column in (start, end, key, cuts)]

    def _longest(self, tokens: _Tokens, start: int, number: int | None) -> tuple[int, int, int]:
        """Its end, its key's number and its cuts. With no name here, it ends where it starts."""
        key, longest, cuts, end = tokens.keys[start], (start, 0, 0), 0, start + 1
        while number is not None:
            if self._first_sense[number] < self._first_sense[number + 1]:
                longest = end, number, cuts
            if not self._continues[number]:
                break
            end += tokens.texts[end] == "-"
            more = "and" if tokens.texts[end] == "&" else tokens.keys[end]
            if not more:
                break
            cuts |= 1 << len(key) if len(key) < CUT_BITS else 0
            key, end = key + more, end + 1
            number = self._number_of(key)
        return longest

    def _fit_of_phrase(self, first: str, last: str) -> float:
        rarity = self._lexicon.pair_rarity(first, last)
        return (min(rarity, RAREST) + DICTIONARY_ODDS if rarity else RAREST + DICTIONARY_ODDS / 2) - EVEN_FIT


def _taken(tokens: _Tokens, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of the candidates stand, and whether each of those joins the one before it."""
    # "Gary in" ends in Indiana, and "Gary in love" does not.
    may_join = ~((ends == starts + 1) & tokens.is_common[starts] & tokens.has_key[ends])
    solid = np.cumsum(~tokens.is_filler)
    columns = starts, ends, may_join, tokens.among(_JOINERS)[starts - 1], solid[ends - 1] > solid[starts - 1]
    taken, joined, last_end = [], [], 0
    for number, (start, end, can_join, gap, is_solid) in enumerate(zip(*(c.tolist() for c in columns), strict=True)):
        if start >= last_end and ((joins := can_join and start <= last_end + gap) or is_solid):
            taken.append(number)
            joined.append(joins)
            last_end = end
    return np.array(taken, int), np.array(joined, bool)


@cache
def scanner() -> Scanner:
    return Scanner()
