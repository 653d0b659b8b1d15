"""What the words around the mentions say: how each is related to the spot that is meant, and which lies in which."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_geosocial.gazetteer.names import fold
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.places.distances import OFFSET_PATTERN, offset_of

LOOK_BACK = 70  # characters

_WORDS = (
    "across the street from|across the road from|across from|opposite|next door to|next to|close to|adjacent to|"
    "in front of|behind|beside|near to|near|nr|around|outside of|outside|off the coast of|off of|off|along|"
    "on the outskirts of|between|corner of|intersection of|inside|within|throughout|across|through|past|"
    "towards|toward|into|in|at|@|on|from|to"
)
_PART = r"(?: (?:downtown|central|(?:north|south|east|west)+ern))?"
_RELATION = re.compile(
    rf"(?<![\w/'’$€£])(?<!\d[.,])(?P<relation>{OFFSET_PATTERN}|{_WORDS})(?: the)?{_PART}"
    r"(?: (?:capital|city|town|village|port|island)(?: city)?(?:,| of)?)?(?: \d{1,5}(?:-\d\d)?[a-z]?)?$"
)
_HOLDS = re.compile(rf",? ?(?:in|inside|within)(?: the)?{_PART}")
_BESIDE = re.compile(r"at|@|on|near|by|off|/|&|&amp;")
_AND = re.compile(r",? ?(?:and|&|&amp;|or|/)(?: the)?")
_ADJOINING = ("", ",", "(")
_LOCAL_CUES = ("street", "building", "venue", "route")


class Locative(NamedTuple):
    relation: str | None
    container: int | None  # the number of the mention that this one lies in


def read_locatives(text: str, extents: Sequence[tuple[int, int]]) -> list[Locative]:
    """`extents` are the mentions' characters, in order."""
    ends = [0, *(end for _, end in extents)]
    gaps = gaps_before(text, extents)
    relations = list(map(_relation, gaps))
    if len(extents) == 1:
        return [Locative(relations[0], None)]
    for number in range(1, len(gaps)):
        if relations[number] is None and _AND.fullmatch(gaps[number]):
            # "between Salem, OR and Eugene" reaches back over the container.
            first = number - 1 - (number > 1 and gaps[number - 1] == ",")
            relations[number] = _shared(relations[number - 1] or relations[first])
        # A row of hashtags is no address, and nor are two lines.
        between, before = text[ends[number] : extents[number][0]], text[extents[number - 1][0] - 1]
        overlap = extents[number][0] < ends[number]
        if not gaps[number] and (("#" in between and before == "#") or "\n" in between or overlap):
            gaps[number] = ";"
    names = [text[start:end] for start, end in extents]
    return list(map(Locative, relations, _containers(names, gaps), strict=True))


def gaps_before(text: str, extents: Sequence[tuple[int, int]]) -> list[str]:
    """The words between each mention and the one before it, in lower case and less any "#"."""
    ends = [0, *(end for _, end in extents)]
    gaps = (text[max(ends[number], start - LOOK_BACK) : start] for number, (start, _) in enumerate(extents))
    return [" ".join(gap.lower().replace("#", " ").split()) for gap in gaps]


@lru_cache(10_000)
def _relation(gap: str) -> str | None:
    match = _RELATION.search(gap)
    return match and ("at" if match["relation"] == "@" else match["relation"])


def _shared(relation: str | None) -> str | None:
    """A distance is from one place only."""
    return None if offset_of(relation) else relation


def _containers(names: Sequence[str], gaps: Sequence[str]) -> list[int | None]:
    """From right to left, since a mention that is listed with the next one shares its container."""
    containers: list[int | None] = [None] * len(names)
    stated = [False] * len(names)  # by an "in", not by a mere comma
    listed = False
    for number in reversed(range(len(names) - 1)):
        gap, following = gaps[number + 1], number + 1
        in_list = listed and gap == "," and not (names[following].isupper() and len(names[following]) <= 3)
        listed = in_list or bool(_AND.fullmatch(gap))
        if _HOLDS.fullmatch(gap):
            containers[number], stated[number] = following, True
        elif listed or _BESIDE.fullmatch(gap):
            if stated[following] or _ending(names[following]) in _LOCAL_CUES:
                containers[number], stated[number] = containers[following], stated[following]
            elif in_list and (_ending(names[number]) in _LOCAL_CUES or _is_pair(gaps, containers, following + 1)):
                containers[number], listed = following, False
        elif gap in _ADJOINING:
            containers[number] = containers[following] if _ending(names[following]) == "street" else following
    for number in range(1, len(names)):
        if gaps[number] in ("'s", "’s") and containers[number] is None and containers[number - 1] != number:
            containers[number] = number - 1
    return containers


def _is_pair(gaps: Sequence[str], containers: Sequence[int | None], number: int) -> bool:
    """In "Paris, Texas and Rome, Georgia" the second pair shows that the first is one too."""
    return number + 1 < len(gaps) and containers[number] == number + 1 and gaps[number + 1] == ","


def _ending(name: str) -> str | None:
    words = fold(name)
    return CUES.get(words[-1]) if len(words) > 1 else None
