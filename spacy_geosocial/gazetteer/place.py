import math
from typing import NamedTuple

KINDS = ("continent", "country", "region", "district", "city", "neighborhood", "street", "poi", "natural")
AREA_KINDS = frozenset({"continent", "country", "region", "district", "natural"})
EARTH_RADIUS_KM = 6371.0
KM_PER_DEGREE = 111.2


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
    approximate: bool = False  # the mention itself is unknown, and this is the place that the post says it is in

    @property
    def is_area(self) -> bool:
        return self.kind in AREA_KINDS


def distance_km(lat1: float, lon1: float, lat2: float, lon2: float) -> float:
    lat1, lat2, east = math.radians(lat1), math.radians(lat2), math.radians(lon2 - lon1)
    haversine = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin(east / 2) ** 2
    return 2 * EARTH_RADIUS_KM * math.asin(min(1.0, math.sqrt(haversine)))
