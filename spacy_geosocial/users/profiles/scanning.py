"""The gazetteer's names in a profile's location, each with what its wording says of it. Odds are in tenfolds."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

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
NO_COUNTRY = -1

_TOKEN = re.compile(r"(?:[^\W\d_]\.)+[^\W\d_]\b|(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0e7f'’])+|[^\w\s.#]")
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
    number: int | None  # of the key, if a name begins so
    fit: float
    is_filler: bool
    is_common: bool  # an ordinary word in lower case, such as "in" and "or"
    country: int  # that it is the code of


class Name(NamedTuple):
    profile: int
    key: int
    cuts: int
    fit: float  # added to a place's prominence, it gives the odds that the place is meant
    is_alone: bool  # nothing but fillers shares its part of the profile
    joins: bool  # it comes right after the name before it, so that one may lie in the other
    country: int  # whose code comes right after it
    weight: float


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
        number = self._number_of(key) if key else None
        country = self._countries.get(text, NO_COUNTRY)
        is_filler = not key or (key in _FILLERS and not (is_code and len(key) == 2 and number is not None))
        return Word(key, number, fit - EVEN_FIT, is_filler, in_dictionary and not is_code, country)

    def names(self, profile: int, text: str) -> Iterator[tuple]:
        """From left to right, the longest at each start. Each has the fields of a `Name`."""
        tokens = _TOKEN.findall(text[:LONGEST_PROFILE])
        words = [*map(self._word, tokens), _END]
        start, last_end, size = 0, -9, len(tokens)
        while start < size:
            word = words[start]
            if word.number is None:
                start += 1
                continue
            end, key, cuts = self._longest(tokens, words, start)
            after = words[end]
            # "Gary in" ends in Indiana, and "Gary in love" does not.
            follows = start == last_end or (start == last_end + 1 and tokens[last_end] in _JOINERS)
            joins = follows and not (end == start + 1 and word.is_common and after.key)
            if end == start or (word.is_filler and not joins and all(w.is_filler for w in words[start:end])):
                start += 1
                continue
            fit = word.fit if end == start + 1 else self._fit_of_phrase(word.key, words[end - 1].key)
            is_alone = _ends_part(words, end, 1) and _ends_part(words, start - 1, -1)
            is_former = words[start - 1].key in _OF_ORIGIN or not _ARROWS.isdisjoint(tokens[end : end + 2])
            country = words[end + 1].country if end < size and tokens[end] == "," else after.country
            yield profile, key, cuts, fit, is_alone, joins, country, FORMER_WEIGHT if is_former else 1.0
            start = last_end = end

    def _longest(self, tokens: list[str], words: list[Word], start: int) -> tuple[int, int, int]:
        """Its end, its key's number and its cuts. With no name here, it ends where it starts."""
        key, number = words[start][:2]
        longest, cuts, end = (start, 0, 0), 0, start + 1
        while number is not None:
            if self._first_sense[number] < self._first_sense[number + 1]:
                longest = end, number, cuts
            if not self._continues[number]:
                break
            end += end < len(tokens) and tokens[end] == "-"
            more = "and" if end < len(tokens) and tokens[end] == "&" else words[end].key
            if not more:
                break
            cuts |= 1 << len(key) if len(key) < CUT_BITS else 0
            key, end = key + more, end + 1
            number = self._number_of(key)
        return longest

    def _fit_of_phrase(self, first: str, last: str) -> float:
        rarity = self._lexicon.pair_rarity(first, last)
        return (min(rarity, RAREST) + DICTIONARY_ODDS if rarity else RAREST + DICTIONARY_ODDS / 2) - EVEN_FIT


_END = Word("", None, 0.0, True, False, NO_COUNTRY)


def _ends_part(words: list[Word], position: int, step: int) -> bool:
    """Whether only fillers stand between here and a mark. Either end of the list is `_END`."""
    while words[position].key and words[position].is_filler:
        position += step
    return not words[position].key


@cache
def scanner() -> Scanner:
    return Scanner()
