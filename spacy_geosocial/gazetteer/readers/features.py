"""What every reader and service gives."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]  # longitude, latitude


class Feature(NamedTuple):
    """A named thing on a map. Features with one id are parts of one place, and so are the pieces of a street."""

    id: str  # the source's own: "osm:way/7", "geonames:3041563"
    name: str  # "" for a road that has only a number
    kind: str  # one of `KINDS`
    points: Sequence[Point]  # a point, a line's course, or an area's outline or corners
    is_line: bool = False
    other_names: Sequence[str] = ()  # English, local, alternate and short ones
    old_names: Sequence[str] = ()
    routes: Sequence[str] = ()  # the numbered roads that run along it: "I 70"
    population: int = 0
    radius_km: float = 0.0  # where it is larger than its points show
    fame: float = 0.0  # how much more or less it is talked of than others of its kind and size, in tenfolds
    country: str | None = None  # ISO 3166 alpha-2, where the source says


class Address(NamedTuple):
    id: str
    street: str
    number: str
    point: Point


class Credit(NamedTuple):
    """A source, as a gazetteer records it. It holds no folder and no secret, since reports are passed on."""

    name: str
    licence: str = ""


OSM_LICENCE = "© OpenStreetMap contributors, ODbL 1.0"
GEONAMES_LICENCE = "GeoNames, CC BY 4.0"
