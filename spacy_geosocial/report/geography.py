"""Where the map opens, and the outlines that it draws."""

import math
from collections import Counter
from collections.abc import Container, Mapping
from typing import Any

import numpy as np

from spacy_geosocial.gazetteer import Place, world
from spacy_geosocial.gazetteer.outlines import STEPS_PER_DEGREE, Ring, world_outlines
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE, Box, heaviest_cluster, unit_vectors

WHOLE_WORLD: Box = (-180, -58, 180, 78)
CLUSTER_KM = 600
CLUSTER_SHARE = 0.4  # of the mentions, for the map to open on one cluster
CLUSTER_SEEDS = 50
SHOWN_SHARE = 0.92  # of the cluster's mentions, from its middle outwards
LEAST_MARGIN_KM = 30
STREETS_KM = 40  # the same three, for the places of a region
STREETS_SHARE = 0.3
STREETS_MARGIN_KM = 0.6
REFERENCE_TOWNS = 60
DETAILED_COUNTRIES = 5  # the most mentioned, drawn in detail wherever the map opens
CIRCLE_POINTS = 48


def opening_box(places: Mapping[str, Place], weights: Mapping[str, int], local: Container[str] = ()) -> Box:
    """The cluster that holds most of the mentions. Towns say more than countries do, and `local` places more still."""
    ranked = sorted(places.values(), key=lambda place: -weights[place.id])
    spots = [p._replace(radius_km=min(p.radius_km, LEAST_MARGIN_KM)) for p in ranked if not p.is_area] or ranked
    total = sum(weights[place.id] for place in spots)
    # A long street's own reach would hide the blocks that the posts are about.
    streets = [place._replace(radius_km=0) for place in spots if place.id in local]
    return (
        _cluster_box(streets, weights, STREETS_KM, STREETS_SHARE * total, STREETS_MARGIN_KM)
        or _cluster_box(spots, weights, CLUSTER_KM, CLUSTER_SHARE * total, LEAST_MARGIN_KM)
        or WHOLE_WORLD
    )


def _cluster_box(
    spots: list[Place], weights: Mapping[str, int], km: float, least_weight: float, margin_km: float
) -> Box | None:
    cluster = heaviest_cluster(spots, lambda place: weights[place.id], km, CLUSTER_SEEDS)
    weight = sum(weights[place.id] for place in cluster)
    if weight <= least_weight:
        return None
    # A stray mention at the edge of the cluster would push its centre into a corner.
    shares = np.array([weights[place.id] / weight for place in cluster])
    points = unit_vectors([place.lat for place in cluster], [place.lon for place in cluster])
    outwards = np.argsort(-points @ (shares @ points), kind="stable")
    kept = outwards[: np.searchsorted(np.cumsum(shares[outwards]), SHOWN_SHARE) + 1]
    main = [cluster[number] for number in kept]
    corners = np.concatenate([circle(place, max(place.radius_km, margin_km)) for place in main])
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

    land: list[Any] = []
    borders: list[Any] = []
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


def encode(rings: list[Ring], steps_per_degree: int = STEPS_PER_DEGREE) -> list[list[int]]:
    """Each ring as steps from one grid point to the next, which is shorter to write than coordinates."""
    return [
        np.diff(np.round(ring * steps_per_degree).astype(int), axis=0, prepend=0).ravel().tolist() for ring in rings
    ]


def _touches(ring: Ring, box: Box) -> bool:
    return bool((ring.max(axis=0) >= box[:2]).all() and (ring.min(axis=0) <= box[2:]).all())
