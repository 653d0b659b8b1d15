"""What the words around the mentions say: how each is related to the spot that is meant, and which lies in which."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.names import fold
from spacy_geosocial.gazetteer.place import travel
from spacy_geosocial.places.cues import CUES

LOOK_BACK = 70  # characters
FARTHEST_KM = 3000
DISTANCE_DOUBT = 0.1  # people round

_KM_IN = {"km": 1.0, "mi": 1.609, "nm": 1.852, "m": 0.001, "ft": 0.0003, "yd": 0.0009, "block": 0.12}
_UNITS = {
    "km": "kms?|kilomet(?:er|re)s?",
    "nm": "nm|nautical miles?",
    "mi": r"mi\.?|miles?",
    "m": "met(?:er|re)s?|(?:(?<=\\d0)|(?<=\\d0 ))m",  # "5m" may as well be miles
    "ft": "ft|feet",
    "yd": "yds?|yards?",
    "block": "blocks?",
}
_COUNTS = {"half a": 0.5, "a half": 0.5, "a": 1, "a couple of": 2, "a couple": 2, "a few": 3, "several": 5}
_COUNTS |= dict(
    zip("one two three four five six seven eight nine ten eleven twelve".split(), range(1, 13), strict=True)
)
_COUNTS |= dict(zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), range(20, 100, 10), strict=True))
_COUNTS |= {"fifteen": 15, "a hundred": 100, "one hundred": 100}
_POINTS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split()
_ANY_UNIT = "|".join(_UNITS.values())
_COUNT = rf"\d{{1,3}}(?:,\d{{3}})+|\d*[.,/]?\d+|(?:{'|'.join(sorted(_COUNTS, key=len, reverse=True))})(?= )"
_DISTANCE = rf"(?P<count>{_COUNT})(?: ?(?:-|–|to) ?(?P<most>\d+))?[ -]?(?P<unit>{_ANY_UNIT})(?: ?\([^()]{{1,20}}\))?"
_COMPASS = rf"(?<![a-z])(?P<compass>(?:(?:north|south|east|west)[ -]?){{1,3}}|(?:{'|'.join(_POINTS)})\.?)"
_WORDS = (
    "across the street from|across the road from|across from|opposite|next door to|next to|close to|adjacent to|"
    "in front of|behind|beside|near to|near|nr|around|outside of|outside|off the coast of|off of|off|along|"
    "on the outskirts of|between|corner of|intersection of|inside|within|throughout|across|through|past|"
    "towards|toward|into|in|at|@|on|from|to"
)
_RELATION = re.compile(
    rf"(?<![\w.,/'’])(?P<relation>(?:{_DISTANCE} ?(?:to the |due )?)?{_COMPASS} ?(?:of|from|off)(?: the coast of)?"
    rf"|{_DISTANCE.replace('?P<', '?P<bare_')} (?:away from|from|outside of|outside|out of|off the coast of|off|of)"
    rf"|{_WORDS})(?: the)?(?: (?:downtown|central|(?:north|south|east|west)+ern|(?:city|town|village) of))?"
    r"(?: \d{1,5}[a-z]?)?$"
)
_HOLDS = re.compile(r",? ?(?:in|inside|within)(?: the)?(?: (?:downtown|central|(?:north|south|east|west)+ern))?")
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
    gaps = [_plain(text[max(ends[n], start - LOOK_BACK) : start]) for n, (start, _) in enumerate(extents)]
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
        if not gaps[number] and (("#" in between and before == "#") or "\n" in between):
            gaps[number] = ";"
    names = [text[start:end] for start, end in extents]
    return list(map(Locative, relations, _containers(names, gaps)))


def _plain(gap: str) -> str:
    return " ".join(gap.lower().replace("#", " ").split())


@lru_cache(10_000)
def _relation(gap: str) -> str | None:
    match = _RELATION.search(gap)
    return match and ("at" if match["relation"] == "@" else match["relation"])


def _shared(relation: str | None) -> str | None:
    """A distance is from one place only."""
    return None if relation is None or offset_of(relation) else relation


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
            if stated[following] or _is_local(names[following]):
                containers[number], stated[number] = containers[following], stated[following]
            elif in_list and (_is_local(names[number]) or _is_pair(gaps, containers, following + 1)):
                containers[number], listed = following, False
        elif gap in _ADJOINING:
            containers[number] = containers[following] if _is_street(names[following]) else following
    for number in range(1, len(names)):
        if gaps[number] in ("'s", "’s") and containers[number] is None and containers[number - 1] != number:
            containers[number] = number - 1
    return containers


def _is_pair(gaps: Sequence[str], containers: Sequence[int | None], number: int) -> bool:
    """In "Paris, Texas and Rome, Georgia" the second pair shows that the first is one too."""
    return number + 1 < len(gaps) and containers[number] == number + 1 and gaps[number + 1] == ","


def _is_local(name: str) -> bool:
    return any(CUES.get(word) in _LOCAL_CUES for word in fold(name)[1:][-1:])


def _is_street(name: str) -> bool:
    return any(CUES.get(word) == "street" for word in fold(name)[1:][-1:])


class Offset(NamedTuple):
    km: float
    doubt_km: float
    bearing: float | None  # clockwise from north


@lru_cache(10_000)
def offset_of(relation: str) -> Offset | None:
    """The distance that a relation states, if it states one."""
    match = _RELATION.fullmatch(_plain(relation))
    prefix = "" if match and match["unit"] else "bare_"
    if not match or not match[f"{prefix}unit"]:
        return None
    count, most, unit = (match[prefix + part] for part in ("count", "most", "unit"))
    scale = next(_KM_IN[name] for name, pattern in _UNITS.items() if unit == name or re.fullmatch(pattern, unit))
    least = _COUNTS.get(count) or _number(count)
    km, spread = scale * (least + float(most or least)) / 2, scale * abs(float(most or least) - least) / 2
    if not 0 < km <= FARTHEST_KM:
        return None
    point = re.sub(r"orth|outh|ast|est|\W", "", match["compass"] or "")
    if point not in _POINTS:
        return Offset(km, km + spread, None)
    # "South" is anything from south-west to south-east; "SSW" is four times as exact.
    sideways = math.sin(math.radians(45 / 2 ** (len(point) - 1)))
    return Offset(km, spread + km * (DISTANCE_DOUBT + sideways), 360 * _POINTS.index(point) / len(_POINTS))


def _number(count: str) -> float:
    if "/" in count:
        above, below = count.split("/")
        return float(above or 0) / (float(below) or math.inf)
    return float(re.sub(r",(?=\d{3})", "", count).replace(",", "."))


def displaced(place: Place, offset: Offset) -> Place:
    """The spot at a distance from a place. From a country or a region, that is from its edge."""
    lat, lon = place.lat, place.lon
    if offset.bearing is not None:
        lat, lon = travel(lat, lon, offset.km + place.radius_km * place.is_area, offset.bearing)
    radius_km = round(place.radius_km + offset.doubt_km, 3)
    return place._replace(lat=round(lat, 6), lon=round(lon, 6), radius_km=radius_km, approximate=True)
