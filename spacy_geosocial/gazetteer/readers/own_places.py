"""A user's own places, from the rows of a table or the properties of GeoJSON."""

import re
from array import array
from collections.abc import Mapping
from hashlib import blake2b
from unicodedata import normalize

import numpy as np

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.columns import SITE_WORDS, SORT_OF_WORD, PlaceColumns, find_place_columns
from spacy_geosocial.gazetteer.readers.features import Feature
from spacy_geosocial.gazetteer.readers.geometry import Part, parts_of_text, point_of
from spacy_geosocial.memo import Memo
from spacy_geosocial.posts.values import as_id

MAX_NAME_CHARACTERS = 300
MAX_RADIUS_KM = 5000
_MISSING = frozenset({"", "-", "–", "—", "?", "NA", "N/A", "n/a", "#N/A", "null", "NULL", "None", "none", "nan", "NaN"})
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f]")
_COUNT = re.compile(r"'?(\d{1,3}(?:[,.'’ ]\d{3}){1,2}|\d{1,9})(?:[.,]\d\d?)?")


class OwnPlaces:
    """Makes the features of one file. `unit` is what its records are counted in: "line" or "feature"."""

    def __init__(self, file_stem: str, unit: str) -> None:
        self._prefix, self._unit = f"user:{file_stem}/", unit
        self._columns = Memo(find_place_columns, 1000)
        self._first: PlaceColumns | None = None
        self._sorts = Memo(_sort_of, 1000)
        # For each record with an id: hashes of the id and of the place, and its number. A dict would be 8 times this.
        self._ids = array("q")

    def features(self, number: int, values: Mapping[str, str], parts: list[Part] | None = None) -> list[Feature]:
        """With no `parts`, the geometry is among the values."""
        try:
            return self._features(number, values, parts)
        except GeosocialError as error:
            raise GeosocialError(f"{self._unit} {number}: {error}") from error

    def check_ids(self) -> None:
        records = np.frombuffer(self._ids, np.int64).reshape(-1, 3)
        ids, places, numbers = records[np.argsort(records[:, 0], kind="stable")].T
        clashes = np.flatnonzero((ids[1:] == ids[:-1]) & (places[1:] != places[:-1]))
        if len(clashes):
            first = clashes[np.argmin(numbers[clashes + 1])]
            raise GeosocialError(
                f"{self._unit}s {numbers[first]} and {numbers[first + 1]} are different places with one id: "
                "give each its own, or take the ids out"
            )

    def _features(self, number: int, values: Mapping[str, str], parts: list[Part] | None) -> list[Feature]:
        columns = self._columns[tuple(values)]
        name = _cell(values, columns.name)
        self._first = self._first or columns
        # A record that lacks the others' name is not called after its village or its street.
        if not name or (columns.word != self._first.word and columns.word in SORT_OF_WORD):
            raise GeosocialError("it has no name: give it one, or take it out")
        if len(name) > MAX_NAME_CHARACTERS:
            raise GeosocialError(f"its name is over the limit of {MAX_NAME_CHARACTERS} characters")
        parts = parts or _geometry(values, columns)
        points, is_line = parts[0]
        if own_id := columns.id and as_id(_cell(values, columns.id)):
            # The pieces of a street or an area may have a record each.
            self._ids.extend((hash(own_id), hash(name if len(points) > 1 else (name, points[0])), number))
        else:
            own_id = blake2b(f"{name}|{points[0][0]:.6f}|{points[0][1]:.6f}".encode(), digest_size=8).hexdigest()
        kind, radius_km, word = self._sorts[_cell(values, columns.kind), columns.word, is_line]
        other_names = _names(values, columns.other_names, name) if columns.other_names else []
        if word and word not in name.lower():
            other_names.append(f"{name} {word.title()}")
        old_names = _names(values, columns.old_names, name) if columns.old_names else ()
        people = columns.population and _COUNT.fullmatch(_cell(values, columns.population))
        population = int(re.sub(r"\D", "", people[1])) if people else 0
        given_km = _radius(_cell(values, columns.radius_km)) if columns.radius_km else 0.0
        features, place_id = [], self._prefix + own_id
        for points, is_line in parts:
            km = given_km or (radius_km if len(points) == 1 else 0.0)
            features.append(Feature(place_id, name, kind, points, is_line, other_names, old_names, (), population, km))
        return features


def _cell(values: Mapping[str, str], column: str | None) -> str:
    text = values[column] if column else ""
    text = " ".join((text if text.isprintable() else _CONTROL.sub("", text)).split())
    return "" if text in _MISSING else text


def _geometry(values: Mapping[str, str], columns: PlaceColumns) -> list[Part]:
    if columns.lat and columns.lon:
        return point_of(values[columns.lat], values[columns.lon])
    if text := _cell(values, columns.shape):
        return parts_of_text(text, columns.lon_first)
    raise GeosocialError("it has no point: give it one, or take it out")


def _sort_of(said: tuple[str, str, bool]) -> tuple[str, float, str]:
    """The kind, the radius and the word that may follow the name. The last word decides: a "village hall" is a poi."""
    kind, header_word, is_line = said
    words = re.findall(r"[^\W\d_]+", normalize("NFKC", kind).partition("(")[0].lower()) or [header_word]
    last = words[-1] if words[-1] in SORT_OF_WORD else re.sub("ies$", "y", words[-1]).removesuffix("s")
    site_word = next((word for word in (last, header_word) if word in SITE_WORDS), "")
    # "primary" and "paved" say what sort of road it is, and "rural" what sort of village.
    deciding = (last, "poi" if site_word else header_word, "street" if is_line else "poi")
    kind, radius_km = next(SORT_OF_WORD[word] for word in deciding if word in SORT_OF_WORD)
    return kind, radius_km, site_word if kind == "poi" else ""


def _names(values: Mapping[str, str], columns: list[tuple[str, bool]], name: str) -> list[str]:
    names = []
    for column, is_list in columns:
        text = _cell(values, column).replace("|", ";")
        names += text.split("," if is_list and ";" not in text else ";")
    return [other for other in map(str.strip, names) if other and other != name]


def _radius(text: str) -> float:
    found = re.fullmatch(r"'?(\d*[.,]?\d+) ?(?:km)?", text or "0")
    if not found or (km := float(found[1].replace(",", "."))) > MAX_RADIUS_KM:
        raise GeosocialError(f"{text[:40]!r} is not a radius: give kilometres, up to {MAX_RADIUS_KM}")
    return km
