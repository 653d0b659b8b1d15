"""A box of OpenStreetMap from Photon, which has no paging: it lists only what is nearest to a point."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.gazetteer.readers.features import Address, Feature, Point
from spacy_geosocial.gazetteer.readers.osm_tags import osm_features
from spacy_geosocial.gazetteer.services.boxes import Box, TooMuch, checked_point, cover, sides_km, tiles
from spacy_geosocial.gazetteer.services.client import Client

PAGE = 50
WIDEST_KM = 5000
SPLITS = 11  # from the largest box down to a few metres
_OSM_TYPES = {"N": "node", "W": "way", "R": "relation"}
_TAGS = {"name": "name", "street": "addr:street", "housenumber": "addr:housenumber"}
_ADMIN_LEVELS = {"city": "8", "district": "9", "locality": "10"}


class _Hit(NamedTuple):
    point: Point
    records: list[Feature | Address]


def list_box(client: Client, url: str, box: Box) -> Iterator[Feature | Address]:
    def around(cell: Box, km: float, **options: str) -> list[_Hit]:
        west, south, east, north = cell
        circle = {"lon": f"{(west + east) / 2:.7f}", "lat": f"{(south + north) / 2:.7f}", "radius": f"{km:.4f}"}
        # Without `dedupe` (Photon 1.0), pieces of streets are dropped after the limit, and a full page looks short.
        return client.get(url, {**circle, "limit": str(PAGE), "dedupe": "0", **options}, _read)

    def ask(cell: Box) -> list[Feature | Address]:
        hits = around(cell, math.hypot(*sides_km(cell)) / 2 * 1.01 + 0.001)
        if len(hits) >= full_page:
            raise TooMuch(f"Photon gives {full_page} results at a time, too few to list what lies")
        west, south, east, north = cell
        return [record for (lon, lat), held in hits if west <= lon <= east and south <= lat <= north for record in held]

    cells = tiles(box)
    # A server may have a lower limit, and applies it without a word.
    full_page = len(around(cells[0], WIDEST_KM, distance_sort="false")) or PAGE
    yield from cover(cells, ask, SPLITS, client.say)


def _read(path: Path) -> list[_Hit]:
    return [_hit(feature) for feature in json.loads(path.read_bytes())["features"]]


def _hit(feature: dict[str, Any]) -> _Hit:
    lon, lat = point = checked_point(*feature["geometry"]["coordinates"])
    about = feature["properties"]
    if about.get("osm_type") not in _OSM_TYPES:  # a postcode
        return _Hit(point, [])
    tags = {
        "admin_level": _ADMIN_LEVELS.get(about.get("type"), ""),
        **about.get("extra", {}),
        **{tag: about[key] for key, tag in _TAGS.items() if key in about},
        about["osm_key"]: about["osm_value"],
    }
    west, north, east, south = about.get("extent", (lon, lat, lon, lat))
    reach = max(distance_km(lat, lon, y, x) for x in (west, east) for y in (south, north))
    records = [
        record._replace(is_line=False, radius_km=reach or record.radius_km, country=about.get("countrycode"))
        if isinstance(record, Feature)
        else record
        for record in osm_features(_OSM_TYPES[about["osm_type"]], about["osm_id"], tags, [point])
    ]
    return _Hit(point, records)
