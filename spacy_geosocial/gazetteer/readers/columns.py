"""Which columns or properties of a user's list of places hold what, and what the words for kinds mean."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from spacy_geosocial.gazetteer.place import KINDS

# Words that people put after a name.
SITE_WORDS = "shelter camp hospital clinic school church mosque temple station market park bridge airport".split()
_WORDS_OF_SORT = {
    ("street", 0.5): "street road highway avenue lane",
    ("neighborhood", 0.8): "neighborhood neighbourhood suburb quarter ward locality",
    ("city", 1.0): "village hamlet settlement",
    ("city", 2.5): "town municipality",
    ("city", 6.0): "city",
    ("natural", 1.0): "natural river stream creek canal lake pond reservoir water mountain hill island forest beach",
    ("district", 25.0): "district county",
    ("region", 100.0): "region province state",
}
# The kind, and the radius in km of one that is given as a point.
SORT_OF_WORD = {kind: (kind, 0.0 if kind == "poi" else 500.0) for kind in KINDS} | {
    word: sort for sort, words in _WORDS_OF_SORT.items() for word in words.split()
}

# The likeliest first, in lower case with nothing but letters. A list of shelters names their villages too.
_THINGS = ["site", "facility", "place", *SITE_WORDS, "feature", "poi", "building", "centre", "center"]
_LARGER = "village hamlet settlement neighborhood neighbourhood road street river town city".split()
_NAMES = {
    **dict.fromkeys("name nom nombre nome naam nama nameen nameenglish englishname".split(), ""),
    **{key: word for word in _THINGS for key in (f"{word}name", f"nameof{word}", word)},
    **dict.fromkeys("locationname locname title label".split(), ""),
    **{key: word for word in _LARGER for key in (f"{word}name", f"nameof{word}", word)},
    "location": "",
}
_AXIS = "(?:geo|gps|point|site|location|decimal|coord)?(?:{})(?:dd|deg|degrees|decimal|coord|coordinate|wgs)?"
_LAT = [_AXIS.format("latitude|lat|latitud|breite|breitengrad"), _AXIS.format("y")]
_LON = [_AXIS.format("longitude|lon|lng|long|longitud|länge|längengrad"), _AXIS.format("x")]
_SHAPE = [
    "wkt|(?:wkt|the)?geom(?:etry)?",
    "lat(?:itude)?(?:lon|lng|long|longitude)|(?:lon|lng|long|longitude)lat(?:itude)?",
    "(?:gps|geo)?(?:coordinates?|coords|point|position)|gps|(?:gps|geo)?location",
]
_LISTED_NAMES = re.compile(r"alias(?:es)?|aka|alsoknownas|(?:alt|alternate|alternative|other|nick)names?|names")
_OTHER_NAME = re.compile(r"(?:local|short|official|english)name|name(?!id|no)(?:[a-z]{2}|alt|local|english|short)?")
_OLD_NAME = re.compile(r"(?:old|former|previous)names?")


class PlaceColumns(NamedTuple):
    name: str | None
    lat: str | None
    lon: str | None
    shape: str | None  # WKT, or a latitude and a longitude together
    id: str | None
    kind: str | None
    population: str | None
    radius_km: str | None
    other_names: list[tuple[str, bool]]  # each with whether commas divide it
    old_names: list[tuple[str, bool]]
    word: str  # what the name's header calls the places: "village"
    lon_first: bool


def find_place_columns(headers: Iterable[str]) -> PlaceColumns:
    # Less a note in brackets, as in "Latitude (N)". A radius needs its unit.
    keys = {header: re.sub(r"[(\[](?!km).*|[\W\d_]", "", header.lower()) for header in sorted(headers, key=len)}

    def take(*patterns: str) -> str | None:
        found = next((header for pattern in patterns for header in keys if re.fullmatch(pattern, keys[header])), None)
        keys.pop(found or "", None)
        return found

    present = set(keys.values())
    name_key = next((key for key in _NAMES if key in present), "name")
    name, word = take(name_key), _NAMES[name_key]
    lat, lon = take(*_LAT), take(*_LON)
    shape = None if lat and lon else take(*_SHAPE)
    return PlaceColumns(
        name,
        lat,
        lon,
        shape,
        take("id", f"{word or 'site'}(?:id|code)", "uu?id|globalid", "fid|objectid"),
        take("kind", "type", "category", f"(?:{word}|site|place|facility|feature)type", "amenity|place|class"),
        take("population|pop|inhabitants"),
        take("radiuskm"),
        [
            (header, is_list)
            for header, key in keys.items()
            if (is_list := bool(_LISTED_NAMES.fullmatch(key))) or key == name_key or _OTHER_NAME.fullmatch(key)
        ],
        [(header, False) for header, key in keys.items() if _OLD_NAME.fullmatch(key)],
        word,
        bool(re.search("(?:lon|lng).*lat|x.?.?y", (shape or "").lower())),
    )
