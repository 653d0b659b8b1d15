"""The names in a map's record, and the shorter forms in which people write them."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import combinations

from spacy_geosocial.gazetteer.regions.wording import DIRECTIONS, ROADS, SITES, STREET_TYPES, Words, words_of_name

MOST_WORDS = 12
FREE_MIDDLE_WORDS = 4  # up to which every choice of the middle words is a contraction


class Form(IntEnum):
    """How a name belongs to its place, the strongest first."""

    OWN = 0
    OTHER = 1  # an English, local, alternate or short name, or a street's name less its direction
    OLD = 2
    CONTRACTION = 3  # "Balalok School"
    ACRONYM = 4
    ENDING = 5  # "Van Buren High School", less its "Martin"
    BARE = 6  # "Neil" for Neil Avenue, "270" for I 270
    GENERIC = 7  # "My house", "Parking Lot": it can be looked up, but is never what a post means


_LINKS = frozenset("of the and at for de del la in on".split())
_SORTS = (
    "a my our your his her home house work parking lot garage area entrance exit toilet toilets gate public private "
    "high middle primary secondary higher jr senior community vlg intl med baptist methodist lutheran presbyterian "
    "catholic roman episcopal anglican evangelical pentecostal christian congregational jewish sts fire police post "
    "gas petrol bus train car wash nursing health food donuts coffee burger fried chicken sports athletic gym pool "
    "branch service dept us old new"
)
# These are generic alone, and make a name of what follows them.
_TELLING = DIRECTIONS | frozenset(
    "city town county state natl mem general united holy church lake river aly market".split()
)
_GENERIC = _LINKS | SITES | STREET_TYPES | _TELLING | frozenset(_SORTS.split())
_NOTES = frozenset(
    "historical former formerly closed disused abandoned demolished proposed temporary under near opposite".split()
)
# It tells one place from another: "Camp 20 (Extension)", "A1(M)".
_PART = re.compile(r"(?i:ext(?:ension|n)?\.?|annexe?|(?:block|phase|section) \w+)|[A-Z]|\d+")
_BRACKETS = re.compile(r"[(\[（]([^()\[\]（）]*)[)\]）]?")
_SEPARATORS = re.compile(r";|\s[/|]\s")
_ROUTE = re.compile(r"((?:[a-z]+ ){0,2})(\d+(?: [a-z])?)")


def names_in(record: str) -> list[str]:
    """ "Anna Salai (Mount Road)" is two names, and "Mill Pond (historical)" is one. The place's own comes first."""
    if record.replace(" ", "").isalnum():
        return [" ".join(record.split())]
    asides = [aside for aside in _BRACKETS.findall(record) if _is_name(aside)]
    whole = _SEPARATORS.split(_BRACKETS.sub(lambda aside: aside[0] if _PART.fullmatch(aside[1]) else " ", record))
    parts = (" ".join(part.split()) for part in (*whole, *_SEPARATORS.split(_BRACKETS.sub(" ", record)), *asides))
    return list(dict.fromkeys(part for part in parts if any(map(str.isalnum, part)))) or [" ".join(record.split())]


def _is_name(aside: str) -> bool:
    """An acronym, another script, or words that end as a place's do. "Red Cross" and "Pets Allowed" are remarks."""
    words = words_of_name(aside)
    if len(words) == 1 and aside.isupper():
        return len(words[0]) > 2 and words[0] not in _NOTES
    ends_as_a_place = len(words) > 1 and (words[-1] in STREET_TYPES or words[-1] in SITES) and _is_distinct(words)
    return not aside.islower() and (not aside.isascii() or (ends_as_a_place and _NOTES.isdisjoint(words)))


def is_generic(words: Words) -> bool:
    return _GENERIC.issuperset(words)


def is_nameless(words: Words) -> bool:
    """ "Parking Lot" and "High School" say only what a thing is. "North Park" and "City Hall" tell which one."""
    return words[0] not in _TELLING and (len(words) < 3 or words[0] in ("a", "my", "our"))


def undirected(words: Words) -> Words:
    """A street's name less its "North" or "NW". "West Street" has nothing else."""
    if len(words) > 2 and words[-1] in DIRECTIONS and words[-2] in STREET_TYPES:
        words = words[:-1]
    has_more = len(words) > 2 or (len(words) == 2 and words[1] not in _GENERIC)
    return words[1:] if has_more and words[0] in DIRECTIONS else words


def street_forms(words: Words, with_undirected: bool) -> Iterator[tuple[Words, Form]]:
    plain = undirected(words)
    if plain != words:
        if with_undirected:
            yield plain, Form.OTHER
        if words[-1] in STREET_TYPES:
            yield words[:-1], Form.BARE
        if not with_undirected:
            return
    if len(plain) > 1 and plain[-1] in STREET_TYPES:
        if not DIRECTIONS.issuperset(plain[:-1]):
            yield plain[:-1], Form.BARE
        if len(plain) > 2:
            yield from _contractions(plain)
            yield from _endings(plain)
            if plain[-1] in ROADS:
                yield ("".join(word[0] for word in plain[:-1]), plain[-1]), Form.ACRONYM  # "MG Road"
                yield from _acronyms(plain)
    elif len(plain) > 2 and plain[-2] == "hwy" and plain[-1].isdecimal():
        yield plain[-2:], Form.OTHER


def route_forms(words: Words, regions: list[str]) -> Iterator[tuple[Words, Form]]:
    """ "SR 315" is Route 315, State Highway 315, OH-315 and plain 315. `regions` has its state's name and code."""
    if match := _ROUTE.fullmatch(" ".join(words)):
        network, number = tuple(match[1].split()), tuple(match[2].split())
        networks = [("hwy",), (*network, "hwy")]
        if network and network[0] not in ("i", "us"):
            networks += [("state", "hwy"), ("state", "rd"), *map(words_of_name, regions)]
        yield from (((*other, *number), Form.OTHER) for other in networks)
        yield number, Form.BARE


def site_forms(words: Words) -> Iterator[tuple[Words, Form]]:
    """Of a building, a park or a body of water."""
    if len(words) > 2 and words[-1].isdecimal():
        yield ("".join(word[0] for word in words[:-1]), words[-1]), Form.ACRONYM  # "IS 192"
        return
    if len(words) > 2:
        yield from _acronyms(words)
    for position in range(1, len(words) - 1):
        if words[position] in SITES and words[position + 1] in ("at", "of"):
            # "Queens Library at Hollis" is the Hollis Library.
            yield (*words[position + 2 :], words[position]), Form.CONTRACTION
    shorter = list(_contractions(words)) if len(words) > 2 else []
    if words[-1] in SITES:
        shorter += _endings(words)
    yield from shorter
    for name, form in [(words, Form.CONTRACTION), *shorter]:
        # "Van Buren High", "Grace Lutheran"
        if len(name) > 2 and name[-1] in SITES and name[-2] in _GENERIC and _is_distinct(name[:-1]):
            yield name[:-1], form
    for name, least in [(words, 1), *((name, 2) for name, form in shorter if form == Form.ENDING)]:
        while len(name) > least and name[-1] in _GENERIC:
            name = name[:-1]
            if (name[-1] not in _GENERIC and _is_distinct(name)) or (
                len(name) > 1 and name[0] in _TELLING - DIRECTIONS
            ):
                yield name, Form.BARE


def _contractions(words: Words) -> Iterator[tuple[Words, Form]]:
    first, *middle, last = words
    if len(middle) <= FREE_MIDDLE_WORDS:
        choices = [kept for size in range(len(middle)) for kept in combinations(middle, size)]
    else:
        choices = [tuple(part) for cut in range(len(middle)) for part in (middle[:cut], middle[cut + 1 :])]
        choices.append((middle[0], middle[-1]))
    for kept in choices:
        if (not kept or kept[-1] not in _LINKS or kept[-1] == middle[-1]) and _is_distinct(
            name := (first, *kept, last)
        ):
            yield name, Form.CONTRACTION


def _endings(words: Words) -> Iterator[tuple[Words, Form]]:
    return ((words[start:], Form.ENDING) for start in range(1, len(words) - 1) if _is_distinct(words[start:]))


def _acronyms(words: Words) -> Iterator[tuple[Words, Form]]:
    letters = "".join(word[0] for word in words if word not in _LINKS)
    if len(letters) > 2 and letters.isalpha() and letters.isascii():
        yield (letters,), Form.ACRONYM


def _is_distinct(words: Words) -> bool:
    if words[0] in _LINKS or words[-1] in _LINKS:
        return False
    return any(len(word) > 1 and word not in _GENERIC and not word.isdecimal() for word in words)
