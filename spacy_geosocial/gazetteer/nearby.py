"""The towns near a point."""

from functools import cache

import numpy as np

from spacy_geosocial.gazetteer.place import KM_PER_DEGREE, Place, pairwise_km, unit_vectors
from spacy_geosocial.gazetteer.store import Gazetteer

TOWNS_TO_AGREE = 5
TOWNS_WITHIN_KM = 30


@cache
def _towns_by_latitude(gazetteer: Gazetteer) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rows, lat, lon, _ = gazetteer.towns()
    order = np.argsort(lat, kind="stable")
    return rows[order], lat[order], unit_vectors(lat[order], lon[order])


def nearest_towns(gazetteer: Gazetteer, lat: float, lon: float, within_km: float, count: int) -> list[Place]:
    rows, latitudes, points = _towns_by_latitude(gazetteer)
    start, end = np.searchsorted(latitudes, [lat - within_km / KM_PER_DEGREE, lat + within_km / KM_PER_DEGREE])
    km = pairwise_km(points[start:end], unit_vectors([lat], [lon]))[:, 0]
    near = np.flatnonzero(km <= within_km)
    return [gazetteer.place(row) for row in rows[start:end][near[np.argsort(km[near])[:count]]].tolist()]


def surroundings(gazetteer: Gazetteer, lat: float, lon: float) -> tuple[str | None, str | None, str | None]:
    """A point's country, region and district, each only where the nearest towns agree on it."""
    towns = nearest_towns(gazetteer, lat, lon, TOWNS_WITHIN_KM, TOWNS_TO_AGREE)
    country, region, district = (
        values.pop() if len(values := {getattr(town, level) for town in towns}) == 1 else None
        for level in ("country", "region", "district")
    )
    return country, region, district
