"""The part of the world that a collection of posts is about."""

import math
import re
from collections.abc import Callable
from enum import StrEnum
from typing import Protocol

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.outlines import world_outlines
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE, Box, Place, distance_km
from spacy_geosocial.gazetteer.store import Gazetteer

WORLD = "world"
NEAR_KM = 200.0
LEAST_RADIUS_KM = 25.0  # a town's area has its suburbs
CLEAR_LEAD = 1.0  # in tenfolds of prominence, for a name to mean one of its places
# "None" and "Earth" are towns too, and can be given with their countries.
_NO_AREA = (WORLD, "none", "no", "off", "all", "earth", "global", "worldwide")
_BOX, _POINT = (
    re.compile(r"[\[(]?\s*" + r"\s*[,;\s]\s*".join([r"([-+]?\d*\.?\d+)"] * size) + r"\s*[\])]?") for size in (4, 2)
)


class Standing(StrEnum):
    """Where a place is, seen from an area."""

    INSIDE = "inside"
    AROUND = "around"  # it holds the area, or may overlap it
    NEAR = "near"
    APART = "apart"


class Area(Protocol):
    text: str  # as `parse_area` takes it
    radius_km: float

    def standing(self, place: Place) -> Standing: ...


class BoxArea:
    """West above east crosses the 180th meridian."""

    def __init__(self, west: float, south: float, east: float, north: float) -> None:
        self.text = ",".join(f"{degrees:.10g}" for degrees in (west, south, east, north))
        if not (-90 <= south < north <= 90 and max(abs(west), abs(east)) <= 180 and west != east):
            raise GeosocialError(f"{self.text} is no box of west,south,east,north in degrees")
        self._west, self._south, self._north = west, south, north
        self._width = (east - west) % 360 or 360
        across = self._width * math.cos(math.radians((south + north) / 2))
        self.radius_km = KM_PER_DEGREE * math.hypot(across, north - south) / 2

    def standing(self, place: Place) -> Standing:
        east = (place.lon - self._west) % 360
        if east > self._width:
            east = self._width if east - self._width < 360 - east else 0
        gap = distance_km(place.lat, place.lon, min(max(place.lat, self._south), self._north), self._west + east)
        return _by_distance(gap, place, self.radius_km)


class NamedArea:
    def __init__(self, gazetteer: Gazetteer, place: Place) -> None:
        self._gazetteer = gazetteer
        self.place = place
        self.text = _shortest_name(gazetteer, place)
        self.radius_km = max(place.radius_km, LEAST_RADIUS_KM)
        # Where the gazetteer lists what an area holds, that decides. Any other is a circle.
        self._has_borders = place.id.startswith("geonames:") and place.kind in ("district", "region")
        self._has_borders |= any(gazetteer.members(place))

    def standing(self, place: Place) -> Standing:
        listed = self._gazetteer.get(place.id)
        # A typed point is on no list, and a moved one is no longer where its list says.
        is_loose = listed is None or (listed.lat, listed.lon) != (place.lat, place.lon)
        if (listed is None or not is_loose) and self._gazetteer.lies_in(place, self.place):
            return Standing.INSIDE
        if not is_loose and self._gazetteer.lies_in(self.place, place):
            return Standing.AROUND
        gap = max(distance_km(place.lat, place.lon, self.place.lat, self.place.lon) - self.radius_km, 0)
        if not self._has_borders:
            return _by_distance(gap, place, self.radius_km)
        if is_loose:
            held = world_outlines().holds(self.place.id, place.lat, place.lon)
            if held or (held is None and gap == 0):
                return Standing.INSIDE if held else Standing.AROUND
        elif place.kind in ("natural", "continent") and not place.region and gap < place.radius_km:
            return Standing.AROUND
        return Standing.NEAR if gap < NEAR_KM else Standing.APART


def _by_distance(gap_km: float, place: Place, radius_km: float) -> Standing:
    if gap_km < 0.001 and place.radius_km <= radius_km:
        return Standing.INSIDE
    if gap_km < place.radius_km and (place.is_area or place.radius_km > radius_km):
        return Standing.AROUND
    return Standing.NEAR if gap_km < NEAR_KM else Standing.APART


def parse_area(gazetteer: Gazetteer, text: str | None) -> Area | None:
    """From a place's name or id, or west,south,east,north in degrees. The whole world is no area."""
    if not isinstance(text, str | None):
        raise GeosocialError(f'the area {text!r} must be a string: a name, or "west,south,east,north"')
    if text is None or key_of(text).removeprefix("the") in _NO_AREA:
        return None
    if degrees := _degrees(_BOX, text):
        return BoxArea(*degrees)
    if not any(map(str.isalpha, text)):
        raise GeosocialError(f"the area {text!r} is neither a name nor the four numbers west,south,east,north")
    return NamedArea(gazetteer, named_place(gazetteer, text))


def parse_box(text: str) -> Box:
    if not (degrees := _degrees(_BOX, text)):
        raise GeosocialError(f"the box {text!r} is not the four numbers west,south,east,north")
    BoxArea(*degrees)  # which checks them
    west, south, east, north = degrees
    return west, south, east, north


def parse_point(text: str) -> tuple[float, float]:
    degrees = _degrees(_POINT, text)
    if not (degrees and abs(degrees[0]) <= 90 and abs(degrees[1]) <= 180):
        raise GeosocialError(f"the point {text!r} is not latitude,longitude in degrees")
    return degrees[0], degrees[1]


def _degrees(pattern: re.Pattern[str], text: str) -> list[float]:
    match = pattern.fullmatch(text.strip().replace("−", "-"))
    return list(map(float, match.groups())) if match else []


def named_place(gazetteer: Gazetteer, text: str, fits: Callable[[Place], bool] = bool, sort: str = "place") -> Place:
    """The one place that an id or a name means. Containers may follow the name: "Paris, Texas"."""
    rivals = _rivals(gazetteer, text, fits)
    if not rivals:
        raise GeosocialError(f"there is no {sort} called {text!r}")
    if len(rivals) > 1:
        choices = " or ".join(
            f"{_shortest_name(gazetteer, place)!r} ({describe(gazetteer, place)})" for place in rivals[:5]
        )
        raise GeosocialError(f"{text!r} names several places: give {choices}")
    return rivals[0]


def _rivals(gazetteer: Gazetteer, text: str, fits: Callable[[Place], bool] = bool) -> list[Place]:
    if by_id := gazetteer.get(text.strip()):
        return [by_id] if fits(by_id) else []
    name, *containers = [text] if gazetteer.find(text) else text.split(",") if "," in text else text.rsplit(" ", 1)
    senses = [sense for sense in gazetteer.senses(key_of(name)) if fits(gazetteer.place(sense.row))]
    for outer in (gazetteer.find(container) for container in containers if container.strip()):
        senses = [
            sense for sense in senses if any(gazetteer.lies_in(gazetteer.place(sense.row), area) for area in outer)
        ]
    close = [gazetteer.place(sense.row) for sense in senses if sense.prominence > senses[0].prominence - CLEAR_LEAD]
    # A town and the district of its name are much the same area.
    return close[:1] + [
        place for place in close if distance_km(place.lat, place.lon, close[0].lat, close[0].lon) > 2 * LEAST_RADIUS_KM
    ]


def describe(gazetteer: Gazetteer, place: Place) -> str:
    return " in ".join([f"a {place.kind}", *_wider_names(gazetteer, place)])


def _wider_names(gazetteer: Gazetteer, place: Place) -> list[str]:
    country = gazetteer.country(place.country)
    return [name for name in (place.region, country and country.name) if name and name != place.name]


def _shortest_name(gazetteer: Gazetteer, place: Place) -> str:
    """One that means this place and no other."""
    wider = _wider_names(gazetteer, place)
    names = (", ".join([place.name, *containers]) for containers in (wider[-1:], wider))
    return next((name for name in names if _rivals(gazetteer, name) == [place]), place.id)
