"""Distances and directions as people write them, and the spots that they lead to."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.outlines import world_outlines
from spacy_geosocial.gazetteer.place import bearing_to, km_between, travel

FARTHEST_KM = 3000
DISTANCE_DOUBT = 0.1  # people round
WIDEST_RANGE = 3  # "2-90 km" is a magnitude and a distance

_KM_IN = {
    r"kms?\.?|kilomet(?:er|re)s?": 1.0,
    r"nm|nautical miles?": 1.852,
    r"mi\.?|miles?": 1.609,
    r"met(?:er|re)s?": 0.001,
    r"ft\.?|feet": 0.0003,
    r"yds?|yards?": 0.0009,
    r"blocks?": 0.12,
}
# Before a direction alone, or "$50m from Canada" would be a spot. "5m" may as well be miles.
_SHORT_KM_IN = {r"k": 1.0, r"(?:(?<=\d0)|(?<=\d0 ))m": 0.001}
_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_VALUES: dict[str, float] = {word: value for value, word in enumerate([*_ONES, "seventeen", "eighteen", "nineteen"], 1)}
_VALUES |= {word: 10 * value for value, word in enumerate(_TENS, 2)} | {"couple": 2, "few": 3, "several": 5}
_VALUES |= {"half": 0.5, "quarter": 0.25}
_FACTORS = {"hundred": 100, "thousand": 1000}
_POINTS = "n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw".split()

_WORD = rf"(?:{'|'.join([*_VALUES, *_FACTORS])})\b"
_FIGURE = r"\d{1,3}(?:[, ]\d{3})+|(?:\d+ )?\d/\d|\d+(?:[.,]\d+)?|(?<![a-z])\.\d+"
_COUNT = (
    rf"(?:{_FIGURE})(?: and a half)?|(?:a )?{_WORD}(?:[ -](?:and |of )?(?:a )?{_WORD}){{0,4}}(?: of)?(?: an?)?|an?\b"
)
_UNIT = "|".join([*_KM_IN, *_SHORT_KM_IN])
_COMPASS = rf"(?<![a-z])(?P<compass>(?:(?:north|south|east|west)[ -]?){{1,3}}|(?:{'|'.join(_POINTS)})\b\.?)"
_DISTANCE = (
    rf"(?P<lead>within |between )?(?P<count>{_COUNT})(?:(?:-|–| to |(?(lead) and | or ))(?P<most>{_COUNT}))?"
    rf"[ -]?(?P<unit>{_UNIT})(?![a-z])(?: ?\([^()]{{1,20}}\))?"
)
_COAST = r"(?: the(?: (?:north|south|east|west)+(?:ern)?)? coast of)?"
_AWAY = "away from|from|outside of|outside|out of|offshore of|offshore from|off of|off"
_AFTER_A_DISTANCE = "(?(unit)|(?!))"
# In lower case and with single spaces. A distance needs no "of" after its direction, as in "5 miles N Reno".
OFFSET_PATTERN = (
    rf"(?:{_DISTANCE} ?(?:to the |due )?)?"
    rf"(?:{_COMPASS}(?: ?(?:of|from|off)|{_AFTER_A_DISTANCE})"
    rf"|{_AFTER_A_DISTANCE}(?<!\d[mk] )(?<!\d [mk] )(?:{_AWAY}|(?(lead)of|(?!)))){_COAST}"
)
_OFFSET = re.compile(OFFSET_PATTERN)


class Offset(NamedTuple):
    km: float
    doubt_km: float
    bearing: float | None  # clockwise from north

    def undirected(self) -> Offset:
        return self if self.bearing is None else Offset(self.km, self.km + self.doubt_km, None)


@lru_cache(10_000)
def offset_of(relation: str | None) -> Offset | None:
    """The distance that a relation states, if it states one."""
    match = _OFFSET.fullmatch(relation or "")
    if not match or not match["unit"]:
        return None
    units = (_KM_IN | _SHORT_KM_IN).items()
    scale = next(km for pattern, km in units if re.compile(pattern).fullmatch(match.string, *match.span("unit")))
    most = scale * _number(match["most"] or match["count"])
    least = scale * _number(match["count"])
    least = least if least <= most <= WIDEST_RANGE * least else most
    km, spread = (least + most) / 2, (most - least) / 2
    if not 0 < km <= FARTHEST_KM:
        return None
    point = re.sub(r"orth|outh|ast|est|\W", "", match["compass"] or "")
    if point not in _POINTS or match["lead"] == "within ":
        return Offset(km, km + spread, None)
    # "South" is anything from south-west to south-east; "SSW" is four times as exact.
    sideways = math.sin(math.radians(45 / 2 ** (len(point) - 1)))
    return Offset(km, spread + km * (DISTANCE_DOUBT + sideways), 360 * _POINTS.index(point) / len(_POINTS))


def _number(count: str) -> float:
    total = 0.0
    for part in re.findall(r"[a-z]+|[\d.,/]+", re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", count)):
        if part in _FACTORS:
            total = (total or 1) * _FACTORS[part]
        elif part[0].isalpha():
            total += _VALUES.get(part, 0)
        else:
            above, _, below = part.replace(",", ".").partition("/")
            total += float(above) / (float(below or 1) or math.inf)
    return total or float(count.isalpha())


def displaced(place: Place, offset: Offset) -> Place:
    """The spot at a distance from a place: from its edge where it has an outline, else from its point."""
    lat, lon = place.lat, place.lon
    if offset.bearing is not None:
        if place.is_area:
            lat, lon = world_outlines().edge(place, offset.bearing)
        lat, lon = travel(lat, lon, offset.km, offset.bearing)
    radius_km = round(place.radius_km + offset.doubt_km, 3)
    return place._replace(lat=round(lat, 6), lon=round(lon, 6), radius_km=radius_km, approximate=True)


def describe_move(anchor: Place, spot: Place) -> str:
    """Such as "50 km S of", for a spot that is not where the gazetteer has its place."""
    point = _POINTS[round(bearing_to(anchor, spot) / 360 * len(_POINTS)) % len(_POINTS)].upper()
    return f"{point} of" if anchor.is_area else f"{float(f'{km_between(anchor, spot):.2g}'):g} km {point} of"
