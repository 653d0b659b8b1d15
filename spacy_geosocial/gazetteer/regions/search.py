"""Looking places up by name, by box and by their distance from a point, in the regions and then in the world."""

from collections.abc import Iterator

import shapely

from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.gazetteer.place import Box, Place, box_around, kind_number, km_between
from spacy_geosocial.gazetteer.regions.geometry import gap_km
from spacy_geosocial.gazetteer.regions.store import Region


def search(
    atlas: Atlas,
    name: str = "",
    kind: str | None = None,
    box: Box | None = None,
    near: Place | None = None,
    km: float = 1.0,
) -> Iterator[tuple[Place, float]]:
    """The places that meet every condition. With a point, each has its distance, and the nearest come first."""
    if kind is not None:
        kind_number(kind)
    boxes = list(filter(None, [box, near and box_around((near.lon, near.lat, near.lon, near.lat), km)]))
    found = _distinct(atlas, name, kind, boxes, near)
    return iter(sorted((pair for pair in found if pair[1] <= km), key=lambda pair: pair[1])) if near else found


def _distinct(
    atlas: Atlas, name: str, kind: str | None, boxes: list[Box], near: Place | None
) -> Iterator[tuple[Place, float]]:
    seen = set()
    for found in (
        *(_in_region(region, name, boxes, near) for region in atlas.regions),
        _in_world(atlas, name, boxes, near),
    ):
        for place, km in found:
            if kind in (None, place.kind) and (place.id, place.name) not in seen:
                seen.add((place.id, place.name))
                yield place, km


def _in_region(region: Region, name: str, boxes: list[Box], near: Place | None) -> Iterator[tuple[Place, float]]:
    lists = [*([region.rows_named(name)] if name else []), *(region.rows_in_box(*box) for box in boxes)]
    in_all = set(lists[0]).intersection(*lists[1:])
    for row in filter(in_all.__contains__, lists[0]):
        yield region.place(row), gap_km(region.shape(row), shapely.Point(near.lon, near.lat)) if near else 0.0


def _in_world(atlas: Atlas, name: str, boxes: list[Box], near: Place | None) -> Iterator[tuple[Place, float]]:
    lists = [*([atlas.world.find(name)] if name else []), *(atlas.world.in_box(*box) for box in boxes)]
    in_all = set(lists[0]).intersection(*lists[1:])
    return ((place, km_between(place, near) if near else 0.0) for place in lists[0] if place in in_all)
