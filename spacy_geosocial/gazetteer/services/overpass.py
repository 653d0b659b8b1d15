"""A box of OpenStreetMap from the Overpass API."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.features import Address, Feature, Point
from spacy_geosocial.gazetteer.readers.osm_tags import WANTED_KEYS, osm_features
from spacy_geosocial.gazetteer.services.boxes import Box, TooMuch, checked_point, cover, quarters, tiles
from spacy_geosocial.gazetteer.services.client import TRY_AGAIN, Client, Params

TILE_KM = 5
SPLITS = 2


def list_box(client: Client, url: str, box: Box) -> Iterator[Feature | Address]:
    def ask(tile: Box) -> list[Feature | Address]:
        if not client.path(url, _query(tile)).exists() and client.path(url, _query(quarters(tile)[0])).exists():
            raise TooMuch("Overpass ran out of time or memory in an earlier run")
        return client.get(url, _query(tile), _read)

    return cover(tiles(box, TILE_KM), ask, SPLITS, client.say)


def _query(tile: Box) -> Params:
    west, south, east, north = tile
    within = f"({south:.7f},{west:.7f},{north:.7f},{east:.7f})"
    plain = "".join(f'{kind}["{key}"]{within};' for kind in ("node", "way") for key in WANTED_KEYS)
    # A route or a river can span a continent, and its ways carry its name anyway.
    areas = "".join(f'rel["{key}"]["type"~"^(multipolygon|boundary|site)$"]{within};' for key in WANTED_KEYS)
    return {"data": f"[out:json][timeout:90];({plain});out geom qt;({areas});out tags bb qt;"}


def _read(path: Path) -> list[Feature | Address]:
    reply = json.loads(path.read_bytes())
    # A query that fails once the reply has begun still has status 200, and the elements found so far.
    if "error" in (remark := reply.get("remark", "")):
        if "timed out" in remark or "out of memory" in remark:
            raise TooMuch("Overpass ran out of time or memory")
        raise GeosocialError(f"Overpass failed with {remark[:200]!r}; {TRY_AGAIN}")
    nodes = {element["id"]: element for element in reply["elements"] if element["type"] == "node"}
    records: list[Feature | Address] = []
    for element in reply["elements"]:
        points = _points(element, nodes)
        for record in osm_features(element["type"], element["id"], element.get("tags", {}), points):
            records.append(record._replace(is_line=False) if isinstance(record, Feature) and not points[1:] else record)
    return records


def _points(element: dict[str, Any], nodes: dict[int, Any]) -> list[Point]:
    if element["type"] == "node":
        spots = [element]
    elif "geometry" in element:
        spots = element["geometry"]
    elif "nodes" in element and all(node in nodes for node in element["nodes"]):
        spots = [nodes[node] for node in element["nodes"]]
    elif element["type"] == "way":
        spots = [element["center"]]
    elif bounds := element.get("bounds"):
        spots = [{"lon": bounds[f"{end}lon"], "lat": bounds[f"{end}lat"]} for end in ("min", "max")]
    else:
        # An area has no position: it repeats a way or a relation.
        spots = [element["center"]] if "center" in element else []
    return [checked_point(spot["lon"], spot["lat"]) for spot in spots]
