"""GeoJSON: a collection, one feature, or a feature on each line."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.features import Address, Feature
from spacy_geosocial.gazetteer.readers.geometry import parts_of_geojson
from spacy_geosocial.gazetteer.readers.osm_tags import is_place, osm_features
from spacy_geosocial.gazetteer.readers.own_places import OwnPlaces
from spacy_geosocial.posts.formats.lines import Lines, as_text, first_lines, numbered_lines, open_file

# One document is held whole, in up to ten times its size. A file with a feature on each line has no limit.
MAX_DOCUMENT_BYTES = 200_000_000
OSM_SIGNS = re.compile(r'"(?:(?:node|way|relation)(?:\\?/\d+)?|osm_id)"')
# NAD83, ETRS89, GDA94 and SIRGAS lie within a few metres of WGS 84.
_IN_DEGREES = re.compile(r"CRS:?84|WGS ?84\W*$|\b(?:4326|4979|4269|4258|4283|4674)\b")
_OSM_ID = re.compile(r"(node|way|relation)\w*/(\d{1,18})")


def features_in_file(path: Path) -> Iterator[Any]:
    with open_file(path) as file, as_text(file) as text:
        documents = _documents(numbered_lines(text, "save it as UTF-8", MAX_DOCUMENT_BYTES), path.stat().st_size)
        yield from chain.from_iterable(map(_features_in, documents))


def read_geojson(path: Path) -> Iterator[Feature | Address]:
    places = OwnPlaces(path.stem, "feature")
    for number, feature in enumerate(features_in_file(path), 1):
        try:
            values, osm_id = _values(feature)
            parts = parts_of_geojson(feature["geometry"]) if feature["geometry"] else None
        except GeosocialError as error:
            raise GeosocialError(f"feature {number}: {error}") from error
        if osm_id:
            for points, _ in parts or ():
                yield from osm_features(osm_id[1], int(osm_id[2]), _filled(values), points)
        else:
            yield from places.features(number, values, parts)
    places.check_ids()


def _documents(lines: Lines, size: int) -> Iterator[Any]:
    [(start, first)] = first_lines(lines, 1)
    if not first.rstrip().endswith("}") or first.count("{") > first.count("}"):
        if size > MAX_DOCUMENT_BYTES:
            raise GeosocialError(f"it is over {MAX_DOCUMENT_BYTES // 10**6} MB: save it with a feature on each line")
        first += "".join(line for _, line in lines)
    for number, text in chain([(start, first)], lines):
        try:
            # RFC 8142 puts a record separator before each, which counts as a space.
            if text := text.strip():
                yield json.loads(text)
        except RecursionError as error:
            raise GeosocialError(f"line {number}: it is nested too deeply") from error
        except ValueError as error:
            line, cause = number + getattr(error, "lineno", 1) - 1, getattr(error, "msg", "a number is too long")
            raise GeosocialError(f"line {line}: it is cut off or is not valid JSON ({cause})") from error


def _features_in(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or document.get("type") not in ("Feature", "FeatureCollection"):
        raise GeosocialError("it is JSON, but no Feature or FeatureCollection: export it as GeoJSON")
    if (crs := document.get("crs")) and not _IN_DEGREES.search(str(crs)):
        raise GeosocialError(f"its crs is {json.dumps(crs)[:100]}: export it in WGS 84 (EPSG:4326)")
    # ArcGIS's servers hand out a page at a time.
    if any(isinstance(it, dict) and it.get("exceededTransferLimit") for it in (document, document.get("properties"))):
        raise GeosocialError("its server cut it off (exceededTransferLimit): export the whole layer")
    features = [document] if document["type"] == "Feature" else document.get("features")
    if not isinstance(features, list):
        raise GeosocialError("its FeatureCollection has no list of features: export it again")
    return features


def _values(feature: Any) -> tuple[dict[str, str], re.Match[str] | None]:
    """The properties as a table would have them, and the feature's id in OpenStreetMap if it is from there."""
    if not isinstance(feature, dict) or "geometry" not in feature:
        raise GeosocialError("it is no GeoJSON Feature with a geometry")
    properties = _object(feature.get("properties"))
    values = {key: _text(value) for key, value in (_object(properties.get("tags")) | properties).items()}
    if not values.get("id") and "id" in feature:
        values["id"] = _text(feature["id"])
    osm_id = _OSM_ID.fullmatch(values.get("@id") or _text(feature.get("id")) or values.get("id", ""))
    # As osmium, QuickOSM and HOT's export tool write it. A user's own list may have such a column too.
    if not osm_id and ("@type" in values or "osm_type" in values) and is_place(_filled(values)):
        kind, number = (values.get(f"@{key}") or values.get(f"osm_{key}") for key in ("type", "id"))
        osm_id = _OSM_ID.fullmatch(f"{kind}/{number}")
    return values, osm_id


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _filled(values: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in values.items() if value}


def _text(value: Any) -> str:
    if isinstance(value, list):
        value = "".join(f"{item};" for item in value if isinstance(item, str))[:-1]
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()  # half an emoji cannot be stored
    return str(value) if type(value) in (int, float) else ""
