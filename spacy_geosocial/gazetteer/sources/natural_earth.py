"""Natural Earth's shapes, and the seas, islands, ranges, lakes and rivers among them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import shapefile
import shapely
from shapely.geometry import shape

from spacy_geosocial.gazetteer.names import Role
from spacy_geosocial.gazetteer.place import distance_km
from spacy_geosocial.gazetteer.writer import Entry

_SHORTENED = {"I.": "Island", "Is.": "Islands", "Mts.": "Mountains", "Pen.": "Peninsula", "Plat.": "Plateau"}
_NATURAL_LAYERS = (
    "geography_marine_polys",
    "geography_regions_polys",
    "geography_regions_points",
    "lakes",
    "rivers_lake_centerlines",
)
RIVER_WIDTH_DEGREES = 0.015
POINT_FEATURE_RADIUS_KM = 10.0


class Feature(NamedTuple):
    fields: dict[str, Any]
    geometry: Any


def read_layer(folder: Path, name: str) -> list[Feature]:
    path = next(folder.rglob(f"ne_10m_{name}.shp"), None)
    if path is None:
        raise FileNotFoundError(f"{folder} holds no ne_10m_{name}.shp")
    with shapefile.Reader(path) as reader:
        return [
            Feature({key.lower(): value for key, value in record.as_dict().items()}, shapely.make_valid(shape(outline)))
            for outline, record in zip(reader.shapes(), reader.records(), strict=True)
            if outline and record and outline.points
        ]


def locate(geometry: Any) -> tuple[float, float, float]:
    """A point inside the largest part of a shape, and the distance within which most of the shape lies."""
    parts = shapely.get_parts(geometry)
    largest = max(parts, key=lambda part: (part.area, part.length))
    point = largest.centroid if largest.contains(largest.centroid) else largest.representative_point()
    # Far-flung specks would make France's radius a quarter of the globe.
    main_parts = [part.convex_hull for part in parts if part.area >= largest.area / 5]
    radius = max(distance_km(point.y, point.x, lat, lon) for lon, lat in shapely.get_coordinates(main_parts))
    return point.y, point.x, max(radius, 1.0)


def natural_features(folder: Path) -> Iterator[tuple[Entry, Any, bool]]:
    """Each feature with its shape, and whether it is part of the sea."""
    for layer in _NATURAL_LAYERS:
        for pieces in _whole_features(read_layer(folder, layer)):
            fields = min((piece.fields for piece in pieces), key=lambda fields: (fields["scalerank"], fields["ne_id"]))
            geometry = shapely.union_all([piece.geometry for piece in pieces])
            if layer.startswith("rivers"):
                geometry = geometry.buffer(RIVER_WIDTH_DEGREES, quad_segs=1)
            lat, lon, radius = locate(geometry)
            name, others = _names(fields, layer)
            entry = Entry(f"ne:{fields['ne_id']}", name, "natural", lat, lon, radius, names=others)
            entry.fame = max(4.2 - 0.35 * fields["scalerank"], 1.0)
            if not geometry.area:
                entry.radius_km = POINT_FEATURE_RADIUS_KM
            yield entry, geometry, "marine" in layer


def _whole_features(features: list[Feature]) -> list[list[Feature]]:
    """A river or a range comes in pieces, which share a Wikidata id."""
    pieces = defaultdict(list)
    for feature in features:
        fields = feature.fields
        if fields["name"] and fields["featurecla"] not in ("Continent", "Dragons-be-here"):
            pieces[fields["name_en"], fields["wikidataid"] or fields["ne_id"]].append(feature)
    return list(pieces.values())


def _names(fields: dict[str, Any], layer: str) -> tuple[str, dict[str, Role]]:
    label = fields["name"].title() if fields["name"].isupper() else fields["name"]
    label = " ".join(_SHORTENED.get(word, word) for word in label.split())
    english = fields["name_en"] or label
    if layer.startswith("rivers"):
        stems = [re.sub(r"^River | River$", "", name) for name in (english, label)]
        names = {form: Role.COMMON for stem in stems for form in (f"{stem} River", f"River {stem}")}
        names |= dict.fromkeys(stems, Role.ALTERNATE)
        return english if "Canal" in english else f"{stems[0]} River", names
    if layer == "lakes":
        return label, {f"Lake {english}": Role.COMMON, english: Role.ALTERNATE}
    bare = re.sub(r" (Ocean|Islands?|Mountains|Desert|Peninsula)$", "", english)
    return english, {bare: Role.COMMON if "Ocean" in english else Role.ALTERNATE, label: Role.COMMON}
