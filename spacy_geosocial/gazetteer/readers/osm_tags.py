"""What OpenStreetMap's tags make of an object, whether it comes from a file or a service."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy_geosocial.gazetteer.readers.features import Address, Feature, Point
from spacy_geosocial.memo import Memo

# An object with none of these is of no use.
WANTED_KEYS = ("name", "name:en", "ref", "brand", "addr:housenumber")

_OTHER_NAME = r"(?:(?:alt|short|official|loc|reg|nat|int|abbr|nick)_?)?name(?::[a-z]{2,3}(?:-\w+)?)?(?:_\d)?|brand|iata"
_OLD_NAME = r"old_name(?::[a-z]{2,3})?(?:_\d)?|name:old"
_is_other_name, _is_old_name = (Memo(re.compile(keys).fullmatch).__getitem__ for keys in (_OTHER_NAME, _OLD_NAME))


class _Sort(NamedTuple):
    kind: str
    radius_km: float = 0.0
    fame: float = 0.0
    word: str = ""  # which people add to the name: "Hollis station"
    is_line: bool = False


def _sorts(key: str, values: str, sort: _Sort) -> dict[tuple[str, str], _Sort | None]:
    return {(key, value): sort for value in values.split()}


def _road(fame: float) -> _Sort:
    return _Sort("street", fame=fame, is_line=True)


_SORTS = {
    **_sorts("place", "city", _Sort("city", 6, 1.5)),
    **_sorts("place", "town borough municipality", _Sort("city", 2.5, 0.8)),
    **_sorts("place", "village township", _Sort("city", 1, 0.4)),
    **_sorts("place", "hamlet isolated_dwelling farm", _Sort("city", 0.5, -0.2)),
    **_sorts("place", "suburb quarter", _Sort("neighborhood", 1.5, 0.6)),
    **_sorts("place", "neighbourhood locality", _Sort("neighborhood", 0.8, 0.4)),
    **_sorts("place", "island islet", _Sort("natural", 0.3)),
    **_sorts("highway", "motorway trunk", _road(0.8)),
    **_sorts("highway", "primary secondary", _road(0.5)),
    **_sorts("highway", "tertiary", _road(0.2)),
    **_sorts("highway", "residential unclassified living_street pedestrian road busway", _road(0)),
    **_sorts("highway", "service track path footway cycleway bridleway steps", _road(-0.4)),
    **_sorts("highway", "motorway_link trunk_link primary_link secondary_link tertiary_link", _road(-0.4)),
    **_sorts("highway", "services rest_area", _Sort("poi")),
    **_sorts("waterway", "river canal", _Sort("natural", fame=0.5, is_line=True)),
    **_sorts("waterway", "stream drain ditch tidal_channel", _Sort("natural", is_line=True)),
    **_sorts("waterway", "riverbank", _Sort("natural")),
    **_sorts("railway", "station halt", _Sort("poi", 0.1, 0.3, "Station")),
    **_sorts("public_transport", "station", _Sort("poi", 0.1, 0.3, "Station")),
    **_sorts("aeroway", "aerodrome", _Sort("poi", 1, 0.8, "Airport")),
    **_sorts("amenity", "hospital", _Sort("poi", 0.1, 0.5, "Hospital")),
    **_sorts("amenity", "university college", _Sort("poi", 0.3, 0.8)),
    **_sorts("amenity", "school", _Sort("poi", 0.1, 0.2, "School")),
    **_sorts("leisure", "park", _Sort("poi", 0.1, 0.2, "Park")),
    **_sorts("leisure", "stadium", _Sort("poi", 0.2, 0.6)),
    **_sorts("landuse", "residential", _Sort("neighborhood", 0.2, -0.3)),
    **_sorts("landuse", "reservoir basin forest", _Sort("natural")),
    **_sorts("boundary", "protected_area national_park", _Sort("natural")),
    # The world gazetteer has these, and an extract seldom holds one whole.
    **dict.fromkeys(("place", value) for value in ("continent", "country", "state", "province", "region", "county")),
    **dict.fromkeys(("place", value) for value in ("sea", "ocean")),
}
# For any other value. Stops and junctions are not here: they are named after the streets that they are on.
_POI_KEYS = (
    "amenity shop tourism leisure healthcare emergency office craft historic man_made aeroway military power waterway"
)
_SORT_OF_KEY = {
    **dict.fromkeys(_POI_KEYS.split(), _Sort("poi")),
    "natural": _Sort("natural", 0.1),
    "water": _Sort("natural", 0.1),
    **dict.fromkeys(("building", "landuse", "place"), _Sort("poi")),
}
_KEYS = {key: rank for rank, key in enumerate(dict.fromkeys([*(key for key, _ in _SORTS), *_SORT_OF_KEY]))}
_SORT_OF_ADMIN_LEVEL = {"7": "city", "8": "city", "9": "neighborhood", "10": "neighborhood", "11": "neighborhood"}


def is_place(tags: Mapping[str, str]) -> bool:
    return _sort_of(tags) is not None


def osm_features(
    kind: str, number: int, tags: Mapping[str, str], points: Sequence[Point]
) -> Iterator[Feature | Address]:
    """The place and the addresses that an object stands for. `kind` is node, way or relation."""
    if not points:
        return
    place_id, street = f"osm:{kind}/{number}", tags.get("addr:street") or tags.get("addr:place", "")
    if street and "addr:housenumber" in tags:
        lons, lats = zip(*points, strict=True)
        middle = (min(lons) + max(lons)) / 2, (min(lats) + max(lats)) / 2
        yield from (Address(place_id, street, house, middle) for house in re.split("[;,]", tags["addr:housenumber"]))
    name = tags.get("name") or tags.get("name:en") or tags.get("brand", "")
    if not (name or "ref" in tags) or (sort := _sort_of(tags)) is None:
        return
    # A path's or a ramp's `ref` is no road's number.
    refs = tags["ref"].split(";") if sort.kind == "street" and sort.fame >= 0 and "ref" in tags else ()
    routes = [ref for ref in refs if any(map(str.isdecimal, ref))]
    if not (name or routes):
        return
    other_names = [value for key, value in tags.items() if value != name and _is_other_name(key)]
    other_names += [ref for ref in refs if ref not in routes]
    if sort.word and sort.word.lower() not in name.lower():
        other_names.append(f"{name} {sort.word}")
        other_names += _station_names(name, tags) if "railway" in tags else ()
    population = tags.get("population", "").replace(",", "")
    yield Feature(
        place_id,
        name,
        sort.kind,
        points,
        sort.is_line and kind == "way",
        other_names,
        [value for key, value in tags.items() if _is_old_name(key)],
        routes,
        int(population) if population.isdecimal() and len(population) < 10 else 0,
        sort.radius_km if len(points) == 1 else 0.0,
        sort.fame,
    )


def _station_names(name: str, tags: Mapping[str, str]) -> list[str]:
    """ "Hollis train station", and by the railway's initials, "Hollis LIRR"."""
    railways = (tags.get(key, "").split() for key in ("network", "operator"))
    initials = ["".join(word[0] for word in words) if len(words) > 1 else words[0] for words in railways if words]
    return [
        *(f"{name} {word} Station" for word in ("Train", "Railway", *initials)),
        *(f"{name} {word}" for word in initials),
    ]


def _sort_of(tags: Mapping[str, str]) -> _Sort | None:
    present = sorted(_KEYS.keys() & tags, key=_KEYS.__getitem__)
    for key in present:
        if (key, tags[key]) in _SORTS:
            return _SORTS[key, tags[key]]
    if tags.get("boundary") == "administrative":
        kind = _SORT_OF_ADMIN_LEVEL.get(tags.get("admin_level", ""))
        return _Sort(kind, 1) if kind else None
    return next((_SORT_OF_KEY[key] for key in present if key in _SORT_OF_KEY), None)
