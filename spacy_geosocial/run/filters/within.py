from functools import cache
from typing import Any

import numpy as np

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.area import WORLD, Area, NamedArea, Standing, parse_area
from spacy_geosocial.gazetteer.nearby import nearest_towns
from spacy_geosocial.gazetteer.outlines import world_outlines
from spacy_geosocial.gazetteer.place import distance_km, km_between, point_at
from spacy_geosocial.memo import Memo
from spacy_geosocial.posts.writers import Annotated

IN_TOWN_KM = 1.5  # nearer than this, a town tells the side of a border better than an outline does
COAST_KM = 30
OUTBACK_KM = 300


class Within:
    """A place that only overlaps the area, as a country does one of its towns, is not in it."""

    def __init__(self, areas: list[str]) -> None:
        self._areas = [parse_area(world(), area) for area in areas]
        self._holds = Memo(self._any_holds, 20_000)

    def __reduce__(self) -> tuple[Any, ...]:
        return Within, ([area.text if area else WORLD for area in self._areas],)

    def _any_holds(self, place: Place) -> bool:
        return any(_holds(area, place) for area in self._areas)

    def by_either(self, record: Annotated) -> bool:
        return self.by_mentions(record) or self.by_geotag(record)

    def by_mentions(self, record: Annotated) -> bool:
        places = (Place(**mention["place"]) for mention in record["analysis"]["places"] if mention["place"])
        return any(map(self._holds.__getitem__, places))

    def by_geotag(self, record: Annotated) -> bool:
        if not (geotag := record.get("geotag")):
            return False
        point = point_at(geotag["lat"], geotag["lon"])
        if geotag.get("approximate") and (box := record.get("box")):
            point = point._replace(radius_km=distance_km(point.lat, point.lon, box[1], box[0]))
        return self._holds[point]


def _holds(area: Area | None, place: Place) -> bool:
    if area is None:
        return True
    listed = world().get(place.id)
    is_loose = listed is None or (listed.lat, listed.lon) != (place.lat, place.lon)
    if is_loose and isinstance(area, NamedArea) and world().covered_keys(area.place):
        # Twice, since a box reaches further than the land that it is drawn around.
        return place.radius_km <= 2 * area.radius_km and _is_within_borders(area.place, place)
    return area.standing(place) == Standing.INSIDE


def _is_within_borders(area: Place, point: Place) -> bool:
    """Districts have no outline, and the others' leave out much of the shore, where the nearest town decides."""
    towns = nearest_towns(world(), point.lat, point.lon, COAST_KM, 1)
    by_town = bool(towns) and world().lies_in(towns[0], area)
    if towns and km_between(towns[0], point) < IN_TOWN_KM:
        return by_town
    held = world_outlines().holds(area.id, point.lat, point.lon) if area.kind != "continent" else None
    if held is None:
        towns = towns or nearest_towns(world(), point.lat, point.lon, OUTBACK_KM, 1)
        return bool(towns) and world().lies_in(towns[0], area)
    return held or (by_town and not _is_on_land(point, area.kind))


def _is_on_land(point: Place, kind: str) -> bool:
    ids, lows, highs = _extents(kind)
    near = np.flatnonzero(((lows <= (point.lon, point.lat)) & (highs >= (point.lon, point.lat))).all(axis=1))
    return any(world_outlines().holds(ids[number], point.lat, point.lon) for number in near)


@cache
def _extents(kind: str) -> tuple[list[str], np.ndarray, np.ndarray]:
    outlines = world_outlines()
    places = filter(None, map(world().get, outlines.ids()))
    shapes = {
        place.id: np.concatenate(rings)
        for place in places
        if place.kind == kind and (rings := outlines.rings(place.id))
    }
    lows, highs = ([extreme(points, axis=0) for points in shapes.values()] for extreme in (np.min, np.max))
    return list(shapes), np.array(lows), np.array(highs)
