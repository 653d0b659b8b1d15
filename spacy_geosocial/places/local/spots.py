"""The spot on a street that a post means: a house, a crossing, a stretch, or the part that is in a town."""

from collections.abc import Sequence

import numpy as np

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.gazetteer.readers.features import Point
from spacy_geosocial.gazetteer.regions import geometry
from spacy_geosocial.places.context import Mention
from spacy_geosocial.places.ranker import Local
from spacy_geosocial.places.street_cues import Link

CROSSING_RADIUS_KM = 0.05
NEAR_RADIUS_KM = 0.5


def pinpoint(mentions: Sequence[Mention], places: list[Place | None], chosen: list[Local | None]) -> list[Place | None]:
    """`chosen` has the region's place, for each mention that is one."""
    streets = {number: local for number, local in enumerate(chosen) if local and local.place.kind == "street"}
    spots: dict[int, Place] = {}
    bounds: dict[int, list[Point]] = {}
    for number, street in streets.items():
        house, _, link, partner = mentions[number].street
        if house and (address := street.region.address(street.row, house)):
            spots[number] = address
        elif (
            partner in streets
            and link not in (Link.LISTED, Link.ON)
            and (crossing := _crossing(street, streets[partner]))
        ):
            point, spread = crossing
            radius_km = spread + (NEAR_RADIUS_KM if link == Link.NEAR else CROSSING_RADIUS_KM)
            spots[number] = _moved(street.place, point, radius_km)
            if link == Link.BOUND:
                bounds.setdefault(partner, []).append(point)
            else:
                spots.setdefault(partner, _moved(streets[partner].place, point, radius_km))
    for number, street in streets.items():
        container = mentions[number].container
        if len(ends := bounds.get(number, [])) == 2:
            middle = geometry.nearest_point(street.shape, tuple(np.mean(ends, axis=0)))
            radius_km = geometry.reach_km(middle, np.array(ends)) + CROSSING_RADIUS_KM
            spots.setdefault(number, _moved(street.place, middle, radius_km))
        elif container is not None and (town := places[container]) and town.kind in ("city", "neighborhood"):
            lon, lat = geometry.nearest_point(street.shape, (town.lon, town.lat))
            if (
                max(distance_km(lat, lon, town.lat, town.lon), town.radius_km)
                < 1.5 * town.radius_km
                < street.place.radius_km
            ):
                spots.setdefault(number, _moved(street.place, (lon, lat), 1.5 * town.radius_km))
    return [spots.get(number, place) for number, place in enumerate(places)]


def _crossing(one: Local, other: Local) -> tuple[Point, float] | None:
    return None if one.place.id == other.place.id else geometry.crossing(one.shape, other.shape)


def _moved(street: Place, point: Point, radius_km: float) -> Place:
    return street._replace(lon=round(point[0], 6), lat=round(point[1], 6), radius_km=round(radius_km, 3))
