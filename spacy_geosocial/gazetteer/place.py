import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from spacy_geosocial.errors import GeosocialError

KINDS = ("continent", "country", "region", "district", "city", "neighborhood", "street", "poi", "natural")
AREA_KINDS = frozenset({"continent", "country", "region", "district", "natural"})
EARTH_RADIUS_KM = 6371.0
KM_PER_DEGREE = 111.2
_SMALL_TO_LARGE = ("poi", "street", "neighborhood", "city", "district", "natural", "region", "country", "continent")


Box = tuple[float, float, float, float]  # west, south, east, north


class Place(NamedTuple):
    """A place on Earth. `radius_km` is how far from the point the spot that is meant may lie."""

    id: str
    name: str
    kind: str
    country: str | None
    region: str | None
    district: str | None
    lat: float
    lon: float
    radius_km: float
    population: int = 0
    approximate: bool = False  # the spot that is meant is not this place itself, but lies in it or near it

    @property
    def is_area(self) -> bool:
        return self.kind in AREA_KINDS


def kind_number(kind: str) -> int:
    if kind not in KINDS:
        raise GeosocialError(f"{kind!r} is no kind of place; the kinds are {', '.join(KINDS)}")
    return KINDS.index(kind)


def check_box(west: float, south: float, east: float, north: float) -> None:
    if not (-90 <= south <= north <= 90 and max(abs(west), abs(east)) <= 180):
        raise GeosocialError(f"({west}, {south}, {east}, {north}) is no box of west, south, east, north in degrees")


def box_around(box: Box, km: float) -> Box:
    """A box grown on every side. It stops at the poles, and at the 180th meridian."""
    west, south, east, north = box
    tall = km / KM_PER_DEGREE
    wide = tall / max(math.cos(math.radians(max(abs(south), abs(north)))), 0.05)
    return max(west - wide, -180), max(south - tall, -90), min(east + wide, 180), min(north + tall, 90)


def point_at(lat: float, lon: float) -> Place:
    return Place("point", "", "poi", None, None, None, lat, lon, 0.0)


def distance_km(lat1: float, lon1: float, lat2: float, lon2: float) -> float:
    lat1, lat2, east = math.radians(lat1), math.radians(lat2), math.radians(lon2 - lon1)
    haversine = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin(east / 2) ** 2
    return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine)))


def km_between(one: Place, other: Place) -> float:
    return distance_km(one.lat, one.lon, other.lat, other.lon)


def heaviest_cluster(ranked: Sequence[Place], weight: Callable[[Place], float], km: float, seeds: int) -> list[Place]:
    """The places near whichever of the first few has the most weight around it."""
    clusters = ([place for place in ranked if km_between(seed, place) < km] for seed in ranked[:seeds])
    return max(clusters, key=lambda members: sum(map(weight, members)), default=[])


def size_of(place: Place) -> int:
    """A rank by kind, in which a place is below any that may hold it."""
    return _SMALL_TO_LARGE.index(place.kind)


def travel(lat: float, lon: float, km: float, bearing: float) -> tuple[float, float]:
    """The point that one reaches along a great circle. The bearing is in degrees, clockwise from north."""
    start, arc, heading = math.radians(lat), km / EARTH_RADIUS_KM, math.radians(bearing)
    height = math.sin(start) * math.cos(arc) + math.cos(start) * math.sin(arc) * math.cos(heading)
    east = math.atan2(math.sin(heading) * math.sin(arc) * math.cos(start), math.cos(arc) - math.sin(start) * height)
    return math.degrees(math.asin(max(min(height, 1), -1))), (lon + math.degrees(east) + 180) % 360 - 180


def bearing_to(start: Place, end: Place) -> float:
    """The heading at which `travel` sets out."""
    lat1, lat2, east = math.radians(start.lat), math.radians(end.lat), math.radians(end.lon - start.lon)
    north = math.cos(lat1) * math.sin(lat2) - math.sin(lat1) * math.cos(lat2) * math.cos(east)
    return math.degrees(math.atan2(math.sin(east) * math.cos(lat2), north)) % 360


def unit_vectors(lat: ArrayLike, lon: ArrayLike) -> np.ndarray:
    """A row for each point, from the middle of the Earth."""
    north, east = np.radians(lat), np.radians(lon)
    level = np.cos(north)
    return np.array([level * np.cos(east), level * np.sin(east), np.sin(north)]).T


def pairwise_km(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    return EARTH_RADIUS_KM * np.arccos(np.minimum(np.maximum(points @ np.swapaxes(others, -1, -2), -1), 1))
