"""Which administrative area a place is counted in."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, Protocol

import numpy as np
import shapely

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.outlines import world_outlines
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE
from spacy_geosocial.report.boundaries import Boundary
from spacy_geosocial.report.geography import area_rings

SMALL = 0.25  # of an area's size, for a place to be counted where its point is
MOSTLY = 0.8  # of a larger place, which must lie in one area
LARGEST, LARGEST_NAMESAKE = 2, 9  # times an area's size. A radius overstates a place that is long or has a coast.
SAMPLES = 24  # along each side of a place's box
SHORE_KM = 2  # a harbour's point may be just off a generalised coast


class NoArea(IntEnum):
    """The page knows these numbers too."""

    TOO_WIDE = -1
    OUTSIDE = -2


class Areas(Protocol):
    title: str
    rows: list[list[str]]  # of a code, a name and what it lies in

    def row_of(self, place: Place) -> int: ...


class ListedAreas:
    """The gazetteer's regions or districts."""

    def __init__(self, kind: str, title: str) -> None:
        self._kind = kind
        self.title = title
        self.rows: list[list[str]] = []
        self._numbers: dict[int, int] = {}

    def row_of(self, place: Place) -> int:
        gazetteer = world()
        listed = gazetteer.get(place.id.partition(" ")[0])
        if listed and (listed.lat, listed.lon) != (place.lat, place.lon):
            return NoArea.TOO_WIDE  # "50 km south of Lima" may be in any of several
        is_itself = listed and place.kind == self._kind and place.id.startswith("geonames:")
        row = gazetteer.within_keys(place).get(self._kind, gazetteer.row_of(place.id) if is_itself else None)
        if not isinstance(row, int):
            return NoArea.TOO_WIDE if place.is_area else NoArea.OUTSIDE
        if row not in self._numbers:
            area = gazetteer.place(row)
            self._numbers[row] = len(self.rows)
            self.rows.append([area.id, area.name, within(area)])
        return self._numbers[row]


class OwnAreas:
    title = "Your areas"

    def __init__(self, boundaries: Sequence[Boundary]) -> None:
        self.rows = [[boundary.code, boundary.name, ""] for boundary in boundaries]
        self._shapes = np.array([boundary.shape for boundary in boundaries])
        self._sizes = shapely.area(self._shapes)
        self._middles = shapely.get_coordinates(shapely.centroid(self._shapes))
        self._tree = shapely.STRtree(self._shapes)
        shapely.prepare(self._shapes)

    def row_of(self, place: Place) -> int:
        size = math.pi * (place.radius_km / KM_PER_DEGREE) ** 2 / max(math.cos(math.radians(place.lat)), 0.1)
        row = self._holding(place)
        is_namesake = row is not None and key_of(self.rows[row][1]) == key_of(place.name)
        room = LARGEST_NAMESAKE if is_namesake and not place.is_area else SMALL
        if row is not None and size <= room * self._sizes[row]:
            return row
        footprint = _footprint(place)
        rows = self._tree.query(footprint)
        if not len(rows):
            return NoArea.OUTSIDE
        west, south, east, north = footprint.bounds
        x, y = np.meshgrid(np.linspace(west, east, SAMPLES), np.linspace(south, north, SAMPLES))
        inside = shapely.contains_xy(footprint, x, y)
        votes = shapely.intersects_xy(self._shapes[rows, None], x[inside], y[inside]).sum(axis=1)
        is_beside = not place.is_area or votes.sum() <= SMALL * inside.sum()
        if row is None and is_beside and not self._surrounds(footprint, rows):
            return NoArea.OUTSIDE
        best = int(rows[votes.argmax()])
        # A circle has sea in it, which no area covers. An outline has only land.
        whole = inside.sum() if world_outlines().rings(place.id) else votes.sum()
        is_its_own = (best == row and is_namesake) or votes.max() >= MOSTLY * max(whole, 1)
        return best if is_its_own and footprint.area <= LARGEST * self._sizes[best] else NoArea.TOO_WIDE

    def _holding(self, place: Place) -> int | None:
        """The smallest, where a file has areas within areas."""
        point = shapely.Point(place.lon, place.lat)
        rows = self._tree.query(point)
        rows = rows[shapely.intersects(self._shapes[rows], point)]
        if not len(rows) and place.kind == "city":
            rows = self._tree.query_nearest(point, max_distance=SHORE_KM / KM_PER_DEGREE)
        return int(rows[self._sizes[rows].argmin()]) if len(rows) else None

    def _surrounds(self, footprint: Any, rows: np.ndarray) -> bool:
        return bool(shapely.contains_xy(footprint, self._middles[rows]).any())


def within(place: Place) -> str:
    """Such as "Texas, United States"."""
    country = None if place.kind == "country" else world().country(place.country)
    region = None if place.kind == "region" and place.region == place.name else place.region
    return ", ".join(filter(None, [region, country and country.name]))


def _footprint(place: Place) -> Any:
    rings = area_rings(place._replace(radius_km=max(place.radius_km, 0.001)))
    return shapely.MultiPolygon([shapely.Polygon(ring) for ring in rings if len(ring) > 3])
