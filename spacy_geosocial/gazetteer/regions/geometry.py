"""Gaps and crossings between shapes whose coordinates are longitude and latitude."""

import numpy as np
import shapely

from spacy_geosocial.gazetteer.place import KM_PER_DEGREE, distance_km
from spacy_geosocial.gazetteer.readers.features import Point

TOUCHING_KM = 0.06  # a side street may end at a ramp or a service road that has no name


def boxes_meet(boxes: np.ndarray, box: np.ndarray) -> np.ndarray:
    return (boxes[:, 2] >= box[0]) & (boxes[:, 3] >= box[1]) & (boxes[:, 0] <= box[2]) & (boxes[:, 1] <= box[3])


def nearest_point(shape: shapely.Geometry, point: Point) -> Point:
    return shapely.shortest_line(shape, shapely.Point(point)).coords[0]


def gap_km(one: shapely.Geometry, other: shapely.Geometry) -> float:
    shapely.prepare(one)
    (lon, lat), (other_lon, other_lat) = shapely.get_coordinates(shapely.shortest_line(one, other)).tolist()
    return distance_km(lat, lon, other_lat, other_lon)


def reach_km(point: Point, others: np.ndarray) -> float:
    """To the farthest of some points that lie in the same part of the world."""
    east, north = (others - point).T
    return KM_PER_DEGREE * float(np.hypot(east * np.cos(np.radians(point[1])), north).max())


def crossing(one: shapely.Geometry, other: shapely.Geometry) -> tuple[Point, float] | None:
    """Where two streets meet, and how far off their other meetings are: a ring road meets a street twice."""
    points = shapely.get_coordinates(one.intersection(other))
    if not len(points):
        if gap_km(one, other) > TOUCHING_KM:
            return None
        points = shapely.get_coordinates(shapely.shortest_line(one, other))
    middle = points[np.hypot(*(points - points.mean(axis=0)).T).argmin()]
    return (float(middle[0]), float(middle[1])), reach_km(middle, points)
