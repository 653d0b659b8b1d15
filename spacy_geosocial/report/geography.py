"""Where the map opens, and the outlines that it draws."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.outlines import STEPS_PER_DEGREE, Ring, world_outlines
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE, heaviest_cluster

Box = tuple[float, float, float, float]  # west, south, east, north
WHOLE_WORLD: Box = (-180, -58, 180, 78)
CLUSTER_KM = 600
CLUSTER_SHARE = 0.4  # of the mentions, for the map to open on one cluster
CLUSTER_SEEDS = 50
LEAST_MARGIN_KM = 60
REFERENCE_TOWNS = 60
DETAILED_COUNTRIES = 5  # the most mentioned, drawn in detail wherever the map opens
CIRCLE_POINTS = 48


def opening_box(places: Mapping[str, Place], weights: Mapping[str, int]) -> Box:
    """The cluster that holds most of the mentions. Towns decide it, since they say more than countries do."""
    ranked = sorted(places.values(), key=lambda place: -weights[place.id])
    spots = [place for place in ranked if not place.is_area] or ranked
    cluster = heaviest_cluster(spots, lambda place: weights[place.id], CLUSTER_KM, CLUSTER_SEEDS)
    weight = sum(weights[place.id] for place in cluster)
    if weight <= CLUSTER_SHARE * sum(weights[place.id] for place in spots):
        return WHOLE_WORLD
    # A stray mention at the edge of the cluster would push its centre into a corner.
    main = [place for place in cluster if weights[place.id] >= min(0.01 * weight, weights[cluster[0].id])]
    corners = np.concatenate([circle(place, max(place.radius_km, LEAST_MARGIN_KM)) for place in main])
    (west, south), (east, north) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    return max(west, -180), max(south, -85), min(east, 180), min(north, 85)


def base_map(box: Box, places: Mapping[str, Place], weights: Mapping[str, int]) -> dict[str, Any]:
    """Land, regional borders and some towns to steer by: in detail around the opening view, and coarse elsewhere."""
    outlines, gazetteer = world_outlines(), world()
    west, south, east, north = box
    margin = max(east - west, north - south, 4)
    around = max(west - margin, -180), max(south - margin, -90), min(east + margin, 180), min(north + margin, 90)
    towns = gazetteer.in_box(*around, kind="city") if box != WHOLE_WORLD else []
    mentioned = Counter[str | None]()
    for place in places.values():
        mentioned[place.country] += weights[place.id]
    chief = {code for code, _ in mentioned.most_common(DETAILED_COUNTRIES)}
    detailed = chief | {town.country for town in towns}

    land, borders = [], []
    for place in filter(None, map(gazetteer.get, outlines.ids())):
        if place.kind == "country":
            land += outlines.rings(place.id, coarse=place.country not in detailed)
        elif place.kind == "region" and place.country in detailed and place.id.startswith("geonames:"):
            rings = outlines.rings(place.id)
            borders += rings if place.country in chief else [ring for ring in rings if _touches(ring, around)]
    return {
        "land": encode(land),
        "borders": encode(borders),
        "towns": [[town.name, town.lon, town.lat] for town in towns[:REFERENCE_TOWNS] if town.id not in places],
    }


def area_rings(place: Place) -> list[Ring]:
    """An area's outline or, where the gazetteer has none, the circle of its radius."""
    return world_outlines().rings(place.id) or [circle(place, place.radius_km)]


def circle(place: Place, radius_km: float) -> Ring:
    angles = np.linspace(0, 2 * math.pi, CIRCLE_POINTS + 1)
    degrees = radius_km / KM_PER_DEGREE
    stretch = 1 / max(math.cos(math.radians(place.lat)), 0.1)
    return np.column_stack([place.lon + degrees * stretch * np.cos(angles), place.lat + degrees * np.sin(angles)])


def encode(rings: list[Ring]) -> list[list[int]]:
    """Each ring as steps from one grid point to the next, which is shorter to write than coordinates."""
    return [
        np.diff(np.round(ring * STEPS_PER_DEGREE).astype(int), axis=0, prepend=0).ravel().tolist() for ring in rings
    ]


def _touches(ring: Ring, box: Box) -> bool:
    return bool((ring.max(axis=0) >= box[:2]).all() and (ring.min(axis=0) <= box[2:]).all())
