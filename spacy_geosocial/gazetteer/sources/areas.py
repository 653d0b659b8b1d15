"""Positions, sizes and outlines for the areas that GeoNames' lists give only a name."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely

from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.outlines import Ring
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.gazetteer.sources.natural_earth import Feature, locate
from spacy_geosocial.gazetteer.variants import without_unit
from spacy_geosocial.gazetteer.writer import Entry

# The two sources draw some borders differently. This share of towns must agree for an outline to be taken.
AGREEMENT = 0.75
COAST_DEGREES = 0.05
SMALLEST_RADIUS_KM = 15.0


def towns_by_division(towns: Iterable[Entry]) -> dict[str, list[Entry]]:
    grouped = defaultdict(list)
    for town in towns:
        for division_id in filter(None, (town.region_id, town.district_id)):
            grouped[division_id].append(town)
    return grouped


def division_outlines(provinces: list[Feature], towns: list[Entry]) -> dict[str, Any]:
    """Natural Earth's provinces are regions in some countries and districts in others. Their towns say which."""
    tree = shapely.STRtree([province.geometry for province in provinces])
    points = shapely.points([(town.lon, town.lat) for town in towns])
    inside = defaultdict(list)
    for town, province in tree.query_nearest(points, max_distance=COAST_DEGREES, all_matches=False).T:
        inside[province].append(towns[town])
    pieces, covered = defaultdict(list), Counter[str]()
    for province, members in inside.items():
        for division_id, voters in towns_by_division(members).items():
            if len(voters) >= AGREEMENT * len(members):
                pieces[division_id].append(provinces[province].geometry)
                covered[division_id] += len(voters)
    everyone = towns_by_division(towns)
    return {
        division_id: shapely.union_all(shapes)
        for division_id, shapes in pieces.items()
        if covered[division_id] >= AGREEMENT * len(everyone[division_id])
    }


def place_area(area: Entry, outline: Any, towns: list[Entry], container: Entry | None) -> None:
    """Set an area's point and radius from the best that is known: its outline, its towns or its container."""
    if outline is not None:
        area.lat, area.lon, area.radius_km = locate(outline)
    elif towns:
        area.lat, area.lon, area.radius_km = *mean_point(towns), SMALLEST_RADIUS_KM
    elif container is not None:
        area.lat, area.lon, area.radius_km = container.lat, container.lon, container.radius_km
    if towns:
        distances = [distance_km(area.lat, area.lon, town.lat, town.lon) for town in towns]
        area.radius_km = max(area.radius_km, float(np.quantile(distances, 0.95)))


def commonest(values: list[str | None]) -> str | None:
    """The value that nearly all of them are, if there is one."""
    return next((value for value, count in Counter(values).items() if count >= 0.95 * len(values)), None)


def mean_point(entries: list[Entry], weights: list[float] | None = None) -> tuple[float, float]:
    """Averaged on the sphere, so that points on both sides of the 180th meridian come out right."""
    lat, lon = np.radians([(entry.lat, entry.lon) for entry in entries]).T
    x, y, z = np.average([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], 1, weights)
    return math.degrees(math.atan2(z, math.hypot(x, y))), math.degrees(math.atan2(y, x))


def rank_division(division: Entry, towns: list[Entry]) -> None:
    """A region is talked of more than a town of its size, and a district less; both yield to their own main town."""
    division.population = sum(town.population for town in towns)
    division.fame = 0.5 if division.kind == "region" else -0.3
    key = key_of(without_unit(division.name))
    namesakes = [town for town in towns if key_of(town.name) == key and town.population > division.population / 10]
    if namesakes:
        town = max(namesakes, key=lambda town: town.population)
        division.fame = min(division.fame, town.fame + math.log10(town.population / division.population) - 0.3)


def rings_of(outline: Any, tolerance: float) -> list[Ring]:
    """Simplified for drawing. Outer rings run one way and holes the other, and specks are left out."""
    parts = [part for part in shapely.get_parts(shapely.get_parts(outline)) if part.geom_type == "Polygon"]
    smallest = min(4 * tolerance**2, max((part.area for part in parts), default=0))
    polygons = [shapely.geometry.polygon.orient(part.simplify(tolerance)) for part in parts if part.area >= smallest]
    return [
        shapely.get_coordinates(ring)
        for polygon in polygons
        for ring in shapely.get_rings(polygon)
        if shapely.Polygon(ring).area >= smallest / 4
    ]
