"""The places that a mention may mean, and how each would fit with other places. Scores are in tenfolds of odds."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from spacy_geosocial.gazetteer import Gazetteer
from spacy_geosocial.gazetteer.names import Role, cuts_of, fold
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE
from spacy_geosocial.gazetteer.store import NO_ROW, Sense
from spacy_geosocial.places.cues import CUES

MOST_CANDIDATES = 80
LOOSE_READING = 1.0  # the cost of a word dropped from the mention
WRONG_CASE = 1.2  # "ab" for AB, or "LA" for a village called La
WRONG_SPACING = 1.0
GENERIC_NAME = 2.7  # many countries have a region called "North West", "Centre" or "Coast"
_POSSESSIVE = re.compile(r"['’][sS]?$")
_DIVISIONS = ("region", "district")
_GENERIC_CUES = ("direction", "part", "building", "nature")

# What another mention's place adds to a candidate that lies in it, holds it, or shares a container with it.
INSIDE = {"district": 3.0, "region": 2.7, "country": 1.8}
BESIDE = {"district": 2.4, "region": 2.0, "country": 0.9}
NEARBY = ((2.0, 2.0), (15.0, 0.9))  # the size of a map cell in degrees, and what sharing one adds
BOTH_COUNTRIES = 0.9
_GRID_SHIFTS = (0, 1 / 3, 2 / 3)  # two close points that a line of one grid parts share a cell of another


Tie = tuple[Any, ...]  # its sort, then what is shared


class Candidate(NamedTuple):
    row: int
    score: float
    approximate: bool  # the mention is a part of it: "east Calgary"


def candidates(gazetteer: Gazetteer, text: str) -> list[Candidate]:
    """By the closest reading of the mention that the gazetteer knows."""
    words = fold(text)
    for reading, cost, kinds, approximate in _readings(text, words):
        senses = (sense for sense in gazetteer.senses("".join(reading)) if not kinds or sense.kind in kinds)
        found = [
            Candidate(sense.row, sense.prominence - cost - _mismatch(text, reading, sense), approximate)
            for sense in islice(senses, MOST_CANDIDATES)
        ]
        if found:
            return sorted(found, key=lambda candidate: -candidate.score)
    return _town_with_region(gazetteer, words)


def _readings(text: str, words: list[str]) -> Iterator[tuple[list[str], float, tuple[str, ...], bool]]:
    """Words to look up, their cost, the kinds that they may be, and whether they name more than is meant."""
    if not words:
        return
    # "Houston's" is Houston, though there may be a Houstons; "St. John's" is itself.
    if _POSSESSIVE.search(text) and len(words) == 1:
        yield fold(_POSSESSIVE.sub("", text)), 0.0, (), False
    if words[0] == "the" and len(words) > 1:
        yield words, 0.0, (), False
        words = words[1:]
    yield words, 0.0, (), False
    if len(words) > 1 and CUES.get(words[-1]) == "unit":
        yield words[:-1], 0.0, _DIVISIONS, False
        yield words[:-1], LOOSE_READING, (), False
    if len(words) > 1 and words[-1] in ("city", "town", "village", "area", "island", "islands"):
        yield words[:-1], LOOSE_READING, (), False
    if len(words) > 2 and words[1] == "of" and CUES.get(words[0]) in ("unit", "town"):
        yield words[2:], 0.0, _DIVISIONS if CUES[words[0]] == "unit" else (), False
    for skipped in (1, 2):
        if len(words) > skipped and all(CUES.get(word) in ("direction", "part") for word in words[:skipped]):
            yield words[skipped:], LOOSE_READING, (), True
    if len(words[-1]) > 4 and words[-1].endswith("s"):
        yield [*words[:-1], words[-1][:-1]], 0.0 if _POSSESSIVE.search(text) else 2 * LOOSE_READING, (), False


def _mismatch(text: str, words: list[str], sense: Sense) -> float:
    cost = 0.0
    if sense.role == Role.CODE:
        cost += WRONG_CASE * text.islower()
    elif text.isupper() and sum(map(len, words)) <= 3 and sense.role != Role.COMMON:
        cost += WRONG_CASE
    if max(map(len, words)) > 1 and cuts_of(words) & ~sense.cuts:
        cost += WRONG_SPACING
    if sense.kind in _DIVISIONS and sense.role != Role.CODE and all(CUES.get(word) in _GENERIC_CUES for word in words):
        cost += GENERIC_NAME
    return cost


def _town_with_region(gazetteer: Gazetteer, words: list[str]) -> list[Candidate]:
    """Some recognisers give "Portland, ME" as one mention."""
    for cut in range(max(len(words) - 3, 1), len(words)):
        outer = [
            sense.row for sense in gazetteer.senses("".join(words[cut:])) if sense.kind in (*_DIVISIONS, "country")
        ]
        covered = {area for row in outer for area, _ in covers(gazetteer, row)}
        found = [
            Candidate(sense.row, sense.prominence + INSIDE["region"], False)
            for sense in (gazetteer.senses("".join(words[:cut])) if covered else ())
            if any(area in covered for area, _ in containers(gazetteer, sense.row))
        ]
        if found:
            return found
    return []


def containers(gazetteer: Gazetteer, row: int) -> list[tuple[Hashable, str]]:
    """The district, region and country that a place lies in, each with its kind. A country is given by its code."""
    place = gazetteer.place(row)
    region, district = gazetteer.containers(row)
    around = [(district, "district"), (region, "region"), (place.country, "country")]
    return [(area, kind) for area, kind in around if area not in (NO_ROW, None) and kind != place.kind]


def covers(gazetteer: Gazetteer, row: int) -> list[tuple[Hashable, str]]:
    """The districts, regions and countries that a place is, or is made of."""
    place = gazetteer.place(row)
    countries, regions = gazetteer.members(place)
    itself = [(row, place.kind)] if place.kind in _DIVISIONS else []
    return [*itself, *((code, "country") for code in countries), *((region, "region") for region in regions)]


class Options:
    """A mention's candidates, indexed by the ties that they could have, so that two mentions compare in one pass."""

    def __init__(self, gazetteer: Gazetteer, found: list[Candidate]) -> None:
        self._gazetteer = gazetteer
        self.candidates = found

    @cached_property
    def _ties(self) -> tuple[dict[Tie, tuple[int, ...]], dict[Tie, float]]:
        """The candidates that would gain from each tie, and what this mention can give through it."""
        # Tuples of numbers, unlike lists, cost the garbage collector nothing while they sit in the cache.
        wanted: dict[Tie, tuple[int, ...]] = defaultdict(tuple)
        offered: dict[Tie, float] = {}
        for number, (row, score, _) in enumerate(self.candidates):
            # A tie through an unlikely candidate is worth that much less.
            doubt = self.candidates[0].score - score
            for want, offer, gain in _ties_of(self._gazetteer, row):
                wanted[want] += (number,)
                if offer not in offered:  # the candidates are in order, so the first offer is the best
                    offered[offer] = gain - doubt
        return wanted, offered

    def support(self, other: "Options", in_other: float, holding_other: float) -> dict[int, float]:
        """What each candidate gains from another mention. The extras are for text that says which holds which."""
        wanted, offered = self._ties[0], other._ties[1]
        extras = {"in": in_other, "holds": holding_other}
        gains: dict[int, float] = {}
        for tie in wanted.keys() & offered.keys():
            gain = offered[tie] + extras.get(tie[0], 0.0)
            for number in wanted[tie] if gain > 0 else ():
                if gain > gains.get(number, 0.0):
                    gains[number] = gain
        return gains


def _ties_of(gazetteer: Gazetteer, row: int) -> Iterator[tuple[Tie, Tie, float]]:
    place = gazetteer.place(row)
    for area, kind in containers(gazetteer, row):
        yield ("in", area), ("holds", area), INSIDE[kind]
        yield ("beside", area), ("beside", area), BESIDE[kind]
    for area, kind in covers(gazetteer, row):
        yield ("holds", area), ("in", area), INSIDE["country" if place.kind == "continent" else kind]
    if place.kind == "country":
        yield ("country",), ("country",), BOTH_COUNTRIES
    for size, gain in NEARBY:
        if place.radius_km < KM_PER_DEGREE * size / 2:
            for shift in _GRID_SHIFTS:
                cell = "near", size, shift, (place.lat / size + shift) // 1, (place.lon / size + shift) // 1
                yield cell, cell, gain
