"""Compiling features into a region's file."""

import gc
import math
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.about import __version__
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import check_output
from spacy_geosocial.gazetteer.names import Role
from spacy_geosocial.gazetteer.nearby import surroundings
from spacy_geosocial.gazetteer.place import KINDS, Box, distance_km
from spacy_geosocial.gazetteer.readers.features import Address, Credit, Feature
from spacy_geosocial.gazetteer.regions import forms
from spacy_geosocial.gazetteer.regions.addresses import AddressList
from spacy_geosocial.gazetteer.regions.assembly import Assembled, Assembly, Sort
from spacy_geosocial.gazetteer.regions.forms import Form
from spacy_geosocial.gazetteer.regions.language_model import NameCounts
from spacy_geosocial.gazetteer.regions.store import FORMAT
from spacy_geosocial.gazetteer.regions.text_list import TextList
from spacy_geosocial.gazetteer.regions.wording import Words, key_of_words, words_of_name
from spacy_geosocial.gazetteer.store import MICRODEGREES, PROMINENCE_STEPS, world

LEAST_PROMINENCE = 2.8  # as of a village of 600
STRAY = 3  # times the distance from the middle within which three quarters of the places lie


@contextmanager
def _uncollected() -> Iterator[None]:
    """A build makes millions of records and no cycles, so the collector would only walk them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_uncollected()
def write_region(
    path: Path, features: Iterable[Feature | Address], sources: Sequence[Credit] = (), box: Box | None = None
) -> None:
    """With a box, only what reaches into it is kept. The file appears once every feature has been read."""
    check_output(path)
    assembly, addresses = Assembly(), AddressList()
    features = map(_on_one_side, features)
    for feature in features if box is None else (feature for feature in features if _reaches(feature, box)):
        if isinstance(feature, Address):
            addresses.add(feature, assembly.words(feature.street))
        else:
            assembly.add(feature)
    if not len(assembly):
        named = ", ".join(source.name for source in sources) or "the source"
        raise GeosocialError(f"{named}: there is no named place{' in the box' * bool(box)}")
    table, names = _PlaceTable(), _NameIndex()
    for row, place in enumerate(assembly.places()):
        table.add(place)
        names.add(row, place)
    parts = addresses.parts() | {
        "points": _microdegrees(assembly.points).reshape(-1, 2),
        "first_point": np.array(assembly.first_point, np.uint32),
        "line_fame": np.array(assembly.line_fame, np.float16),
    }
    del assembly
    parts |= table.parts()
    parts |= names.parts(parts["prominence"])
    meta = {
        "name": path.name,
        "sources": [source._asdict() for source in sources],
        "addresses": addresses.count,
        "built_with": __version__,
        "countries": list(table.countries),
        "core": _core(parts["box"] / MICRODEGREES),
    }
    packed.save(path, packed.pack(*FORMAT, meta, parts, checked=True))


def _on_one_side(feature: Feature | Address) -> Feature | Address:
    """Of a shape across the 180th meridian, the side with more of its points stands for the whole."""
    if isinstance(feature, Address) or abs(feature.points[0][0]) < 170:
        return feature
    sides = ([point for point in feature.points if point[0] * sign > 0] for sign in (1, -1))
    return feature._replace(points=max(sides, key=len))


def _reaches(feature: Feature | Address, box: Box) -> bool:
    west, south, east, north = box
    lons, lats = zip(*([feature.point] if isinstance(feature, Address) else feature.points), strict=True)
    sides = max(lons) >= west, min(lons) <= east
    return (all(sides) if west < east else any(sides)) and max(lats) >= south and min(lats) <= north


def _microdegrees(degrees: array) -> np.ndarray:
    return np.round(np.array(degrees) * MICRODEGREES).astype(np.int32)


def _core(boxes: np.ndarray) -> list[float]:
    """The box of the places, less the few that lie far from the rest."""
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    distances = np.hypot(*(middles - np.median(middles, axis=0)).T)
    near = middles[distances <= STRAY * np.quantile(distances, 0.75)]
    return [*near.min(axis=0).tolist(), *near.max(axis=0).tolist()]


class _PlaceTable:
    def __init__(self) -> None:
        self.countries: dict[str | None, int] = {None: 0}
        self._ids = TextList()
        self._labels = TextList()
        codes = {"kind": "B", "country": "H", "radius_km": "f", "population": "I", "prominence": "B", "lines": "I"}
        self._columns: dict[str, array] = {name: array(code) for name, code in codes.items()}
        self._boxes, self._first_line = array("d"), array("I", [0])

    def add(self, place: Assembled) -> None:
        columns, first, box = self._columns, place.features[0], place.box
        across_km = distance_km(box[1], box[0], box[3], box[2]) if box[:2] != box[2:] else 0.0
        fame = max(feature.fame for feature in place.features)
        prominence = LEAST_PROMINENCE + fame + 0.6 * math.log10(1 + 3 * min(across_km, 30))
        self._ids.append(place.id)
        self._labels.append(place.name)
        self._boxes.extend(box)
        columns["kind"].append(KINDS.index(first.kind))
        columns["country"].append(self.countries.setdefault(first.country, len(self.countries)))
        columns["radius_km"].append(max(across_km / 2, *(feature.radius_km for feature in place.features)))
        columns["population"].append(min(first.population, 2**32 - 1))
        prominence = min(max(prominence, math.log10(first.population + 1)), 10)
        columns["prominence"].append(round(prominence * PROMINENCE_STEPS))
        columns["lines"].extend(place.lines)
        self._first_line.append(len(columns["lines"]))

    def parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = {name: np.array(column) for name, column in self._columns.items()}
        parts["ids"], parts["id"] = self._ids.numbered()
        parts["labels"], parts["label"] = self._labels.numbered()
        parts["row_of_id"] = np.argsort(parts["id"]).astype(np.uint32)
        return parts | {"box": _microdegrees(self._boxes).reshape(-1, 4), "first_line": np.array(self._first_line)}


class _NameIndex:
    def __init__(self) -> None:
        self._keys = TextList()
        self._rows, self._forms = array("I"), array("B")
        self._counts = NameCounts()
        self._derived_words = set[str]()

    def add(self, row: int, place: Assembled) -> None:
        best: dict[Words, Form] = {}
        for words, form in _forms_of(place):
            if words not in best or form < best[words]:
                best[words] = form
        self._keys.append(*map(key_of_words, best))
        self._rows.extend([row] * len(best))
        self._forms.extend(best.values())
        for words, form in best.items():
            if form <= Form.OLD:
                self._counts.add(words)
            elif form in (Form.ACRONYM, Form.GENERIC):
                self._derived_words.update(words)

    def parts(self, prominence: np.ndarray) -> dict[str, Any]:
        keys, numbers = self._keys.numbered()
        rows, own_forms = np.array(self._rows), np.array(self._forms)
        order = np.lexsort([~prominence[rows], own_forms, numbers])
        return self._counts.parts(self._derived_words) | {
            "keys": keys,
            "first_sense": np.cumsum(np.bincount(numbers + 1, minlength=len(keys) + 1), dtype=np.uint32),
            "sense_row": rows[order],
            "sense_form": own_forms[order],
        }


def _forms_of(place: Assembled) -> Iterator[tuple[Words, Form]]:
    own, kind = words_of_name(place.name), place.features[0].kind
    if place.sort == Sort.ROUTE:
        yield own, Form.BARE if own[0].isdecimal() else Form.OWN
        yield from forms.route_forms(own, _state_names(place))
        return
    names = {own: Form.OWN}
    for record, form in _records(place):
        for words in filter(None, map(words_of_name, forms.names_in(record))):
            # The whole street has the name with no direction, and its parts have theirs.
            if not (forms.undirected(own) == words if place.in_whole_street else forms.undirected(words) == own):
                names.setdefault(words, form)
    for words, form in names.items():
        if len(words) > forms.MOST_WORDS:
            yield words, Form.GENERIC
        elif kind == "street":
            yield words, Form.BARE if len(words) == 1 and words[0].isdecimal() else form
            yield from _no_better(forms.street_forms(words, not place.in_whole_street), form)
        elif (forms.is_generic(words) and not _is_surely_a_name(words, place)) or "".join(words).isdecimal():
            yield words, Form.GENERIC
        else:
            yield words, form
            if kind in ("poi", "natural") and len(words) > 1:
                yield from _no_better(forms.site_forms(words), form)


def _is_surely_a_name(words: Words, place: Assembled) -> bool:
    """ "North Park" and "United Methodist Church" are names, and so is what users have listed themselves."""
    return len(words) > 1 and (place.id.startswith("user:") or not forms.is_nameless(words))


def _no_better(derived: Iterable[tuple[Words, Form]], source: Form) -> Iterable[tuple[Words, Form]]:
    return derived if source <= Form.OTHER else ((words, max(form, source)) for words, form in derived)


def _records(place: Assembled) -> dict[tuple[str, Form], None]:
    records = [(feature.name, Form.OTHER) for feature in place.features if feature.name != place.name]
    records += [(name, Form.OTHER) for feature in place.features for name in feature.other_names]
    records += [(name, Form.OLD) for feature in place.features for name in feature.old_names]
    return dict.fromkeys(records)


def _state_names(route: Assembled) -> list[str]:
    west, south, east, north = route.box
    country, region, _ = surroundings(world(), (south + north) / 2, (west + east) / 2)
    return list(filter(None, [region, _postal_codes().get((country, region))]))


@cache
def _postal_codes() -> dict[tuple[str | None, str | None], str]:
    senses = (
        (code, sense) for code in map("".join, product(ascii_lowercase, repeat=2)) for sense in world().senses(code)
    )
    states = (
        (code, world().place(sense.row)) for code, sense in senses if (sense.kind, sense.role) == ("region", Role.CODE)
    )
    return {(state.country, state.region): code for code, state in states}
