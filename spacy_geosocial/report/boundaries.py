"""A user's own administrative areas, from GeoJSON."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.geojson import features_in_file

# In lower case, with only letters and digits; the likeliest first. The group is an administrative level.
_CODES = (
    *(r"adm(?:in)?(\d)p?code", r"gid(\d)", r"pcode(\d?)", r"shapeid", r"geoid\d*", r"nutsid", r"[a-z]+\d\dcd"),
    *(r"iso31662", r"code", r"id(\d)", r"\w+code\d*", r"\w*fips", r"id", r"\w+id"),
)
_NAMES = (
    *(r"adm(?:in)?(\d)(?:name)?en", r"adm(?:in)?(\d)name", r"adm(?:in)?(\d)(?:name)?[a-z]{2}", r"name(\d)"),
    *(r"shapename", r"namelsad\d*", r"nameen", r"name\d*", r"[a-z]+\d\dnm", r"\w*name\w*", r"nom|nombre|nome|label"),
    r"ward|municipality|district|county|province|region|state|country",
)
_FEATURE_ID = "id"


class Boundary(NamedTuple):
    code: str
    name: str
    shape: Any


def read_boundaries(path: Path, code_field: str | None = None, name_field: str | None = None) -> list[Boundary]:
    """Features with one code are parts of one area."""
    try:
        features = list(_features(path))
        if not features:
            raise GeosocialError("it holds no areas")
        fields = list(dict.fromkeys(field for values, _ in features for field, value in values.items() if value))
        code_field, name_field = _field(fields, code_field, _CODES), _field(fields, name_field, _NAMES)
        if not (code_field or name_field):
            raise GeosocialError(f"none of its fields {fields[:20]} is a code or a name: give --boundary-code")
        parts: dict[tuple[str, str], list[Any]] = defaultdict(list)
        for number, (values, polygons) in enumerate(features, 1):
            code, name = values.get(code_field or "", ""), values.get(name_field or "", "")
            parts[code, name or code or f"Feature {number}"] += polygons
    except GeosocialError as error:
        raise GeosocialError(f"{path}: {error}") from error
    return [Boundary(*key, shapely.MultiPolygon(polygons)) for key, polygons in parts.items()]


def _features(path: Path) -> Iterator[tuple[dict[str, str], list[Any]]]:
    if path.suffix.lower() in (".shp", ".zip", ".gpkg", ".kml", ".kmz", ".gdb"):
        raise GeosocialError("it is not GeoJSON: export one layer of it as GeoJSON, in WGS 84 (EPSG:4326)")
    for number, feature in enumerate(features_in_file(path), 1):
        try:
            values = {_FEATURE_ID: feature.get("id"), **(feature.get("properties") or {})}
            polygons = feature["geometry"] and _polygons(shape(feature["geometry"]))
        except (AttributeError, LookupError, RuntimeError, ShapelyError, TypeError, ValueError) as error:
            raise GeosocialError(f"feature {number}: it is no GeoJSON Feature with a readable geometry") from error
        if not polygons:
            raise GeosocialError(f"feature {number}: it has no polygon: give the layer of areas, not lines or points")
        west, south, east, north = shapely.total_bounds(polygons)
        if not (max(-west, east) < 181 and max(-south, north) < 91):
            raise GeosocialError(
                f"feature {number}: it runs from {west:.7g}, {south:.7g} to {east:.7g}, {north:.7g}, "
                "which are not longitudes and latitudes: "
                "export the file in WGS 84 (EPSG:4326)"
            )
        yield {field: _text(value) for field, value in values.items()}, polygons


def _polygons(geometry: Any) -> list[Any]:
    if hasattr(geometry, "geoms"):
        return [polygon for member in geometry.geoms for polygon in _polygons(member)]
    return [geometry] if isinstance(geometry, shapely.Polygon) and not geometry.is_empty else []


def _text(value: Any) -> str:
    """A code that a tool made a number of gets no ".0"."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return " ".join(str(value).split()) if type(value) in (str, int, float) else ""


def _field(fields: list[str], wanted: str | None, patterns: tuple[str, ...]) -> str | None:
    """A file of districts names their provinces too, so the deepest level is taken."""
    keys = {field: _key(field) for field in fields}
    if wanted is not None:
        patterns = (re.escape(_key(wanted)),)
    for pattern in patterns:
        if levels := {field: match.groups() for field in fields if (match := re.fullmatch(pattern, keys[field]))}:
            return max(levels, key=levels.__getitem__)
    if wanted is not None:
        raise GeosocialError(f"it has no field {wanted!r}, only {', '.join(fields[:30])}")
    return None


def _key(field: str) -> str:
    return re.sub(r"[\W_]", "", field.lower())
