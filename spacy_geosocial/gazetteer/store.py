"""A gazetteer file: places by name, by container and by bounding box."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.names import Role, key_of
from spacy_geosocial.gazetteer.place import KINDS, Place, check_box, kind_number
from spacy_geosocial.memo import Memo
from spacy_geosocial.packed import BUNDLED, Packed

FORMAT = ("gazetteer", 1)
MICRODEGREES = 1_000_000
PROMINENCE_STEPS = 20
NO_ROW = -1
MOST_COMPLETIONS = 200
_ROLES = tuple(Role)


class Sense(NamedTuple):
    """One of the places that a name can mean."""

    row: int
    kind: str
    role: Role
    cuts: int
    prominence: float  # about log10 of the population, less for a name that the place seldom goes by


class Gazetteer:
    """Places and their names. The file is memory-mapped: opening it reads only its header."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        self._file = file = Packed(self.path, *FORMAT)
        self.country_codes: list[str | None] = file.meta["countries"]
        self._ids, self._labels, self._keys = map(file.trie, ("ids", "labels", "keys"))
        self._continues, self._first_sense = map(file.column, ("continues", "first_sense"))
        self._sense_columns = [file.column(f"sense_{name}") for name in ("row", "role", "cuts", "prominence")]
        self._label, self._kind, self._country = map(file.column, ("label", "kind", "country"))
        self._region, self._district = map(file.column, ("region", "district"))
        self._lat, self._lon = map(file.column, ("lat", "lon"))
        self._radius_km, self._population = map(file.column, ("radius_km", "population"))
        self.has_key = self._keys.__contains__  # a name's key, or that of its first words
        self.key_number = self._keys.get  # its place in the array `first_sense`
        self.place = Memo(self._read_place, 50_000).__getitem__

    def __len__(self) -> int:
        return len(self._ids)

    def __reduce__(self) -> tuple[Any, ...]:
        return (world, ()) if self is world() else (Gazetteer, (self.path,))

    @property
    def about(self) -> dict[str, Any]:
        """Its name and its sources, for citing."""
        return {"name": self._file.meta["name"], "sources": self._file.meta["sources"], "places": len(self)}

    def get(self, place_id: str) -> Place | None:
        row = self.row_of(place_id)
        return None if row is None else self.place(row)

    def find(self, name: str) -> list[Place]:
        """The places of this name, the most prominent first."""
        return [self.place(sense.row) for sense in self.senses(key_of(name))]

    def within(self, container: Place, kind: str | None = None) -> list[Place]:
        """The places in a continent, country, region or district, the most populous first."""
        row = self.row_of(container.id)
        if row is None:
            raise GeosocialError(f"{container.name} ({container.id}) is not in this gazetteer")
        countries, regions = self.members(container)
        column = self._file.array
        inside = np.isin(column("country"), [n for n, code in enumerate(self.country_codes) if code in countries])
        inside |= np.isin(column("region"), [row, *regions]) | (column("district") == row)
        inside[row] = False
        return self._select(inside, kind)

    def in_box(self, west: float, south: float, east: float, north: float, kind: str | None = None) -> list[Place]:
        """The places whose point is in a box, the most populous first. West above east crosses the 180th meridian."""
        check_box(west, south, east, north)
        lat, lon = (self._file.array(name) / MICRODEGREES for name in ("lat", "lon"))
        across = (lon >= west) & (lon <= east) if west <= east else (lon >= west) | (lon <= east)
        return self._select(across & (lat >= south) & (lat <= north), kind)

    def members(self, place: Place) -> tuple[frozenset[str], frozenset[int]]:
        """The countries, and the rows of the regions, that a large area covers whole."""
        if place.kind == "country" and place.country:
            return frozenset([place.country]), frozenset()
        members = self._file.meta.get("members", {}).get(place.id, {})
        return frozenset(members.get("countries", ())), frozenset(self._ids[key] for key in members.get("regions", ()))

    def country(self, code: str | None) -> Place | None:
        return self._countries_by_code.get(code)

    @cached_property
    def _countries_by_code(self) -> dict[str | None, Place]:
        return {place.country: place for place in self._select(np.ones(len(self), bool), "country")}

    def lies_in(self, inner: Place, outer: Place) -> bool:
        """By the gazetteer's lists of what holds what. A place lies in itself."""
        return inner.id == outer.id or not self.covered_keys(outer).isdisjoint(self.within_keys(inner).values())

    def within_keys(self, place: Place) -> dict[str, int | str]:
        """The rows of the district and the region that a place is part of, and its country's code."""
        row = self._ids.get(place.id)
        keys: dict[str, int | str] = {"country": place.country} if place.country else {}
        if row is None:
            # A typed point is not in the gazetteer, and knows its containers by name.
            for kind, name in (("region", place.region), ("district", place.district)):
                rows = (sense.row for sense in self.senses(key_of(name or "")) if sense.kind == kind)
                keys.update((kind, row) for row in rows if self.place(row)[3:5] == (place.country, place.region))
            return keys
        if (region := row if place.kind == "region" and self._region[row] == NO_ROW else self._region[row]) != NO_ROW:
            keys["region"] = region
        if self._district[row] != NO_ROW:
            keys["district"] = self._district[row]
        return keys

    def covered_keys(self, place: Place) -> frozenset[int | str]:
        """Those keys, of the areas that a place is or is made of."""
        if place.kind in ("region", "district") and place.id in self._ids:
            return frozenset([self._ids[place.id], *self.members(place)[1]])
        return frozenset(self.members(place)[0] if place.kind in ("country", "continent") else ())

    def towns(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The rows, latitudes, longitudes and populations of all towns."""
        column = self._file.array
        rows = np.flatnonzero(column("kind") == KINDS.index("city"))
        return rows, column("lat")[rows] / MICRODEGREES, column("lon")[rows] / MICRODEGREES, column("population")[rows]

    def array(self, name: str) -> np.ndarray:
        """A whole column of the file, for work on many places or senses at once."""
        return self._file.array(name)

    def keys_from(self, start: str) -> list[str]:
        """Some of the keys that begin so."""
        return list(islice(self._keys.iterkeys(start), MOST_COMPLETIONS))

    def row_of(self, place_id: str) -> int | None:
        return self._ids.get(place_id)

    def containers(self, row: int) -> tuple[int, int]:
        """The rows of a place's region and district, or NO_ROW."""
        return self._region[row], self._district[row]

    def senses(self, key: str) -> Iterator[Sense]:
        """What a name's key can mean, the most prominent first."""
        return self.look_up(key)[0]

    def look_up(self, key: str) -> tuple[Iterator[Sense], bool]:
        """A key's senses, and whether it is the first words of a longer name."""
        number = self._keys.get(key)
        if number is None:
            return iter(()), False
        return self._read_senses(number), bool(self._continues[number])

    def names_at(self, text: str) -> Iterator[tuple[int, Sense]]:
        """The length and the first sense of each key that `text` begins with."""
        for key, number in self._keys.iter_prefixes_with_ids(text):
            first = self._first_sense[number]
            if first < self._first_sense[number + 1]:
                yield len(key), self._read_sense(first)

    def _read_senses(self, number: int) -> Iterator[Sense]:
        return map(self._read_sense, range(self._first_sense[number], self._first_sense[number + 1]))

    def _read_sense(self, index: int) -> Sense:
        rows, roles, cuts, prominence = self._sense_columns
        row = rows[index]
        kind = KINDS[self._kind[row]]
        return Sense(row, kind, _ROLES[roles[index]], cuts[index], prominence[index] / PROMINENCE_STEPS)

    def _name(self, row: int) -> str:
        return self._labels.restore_key(self._label[row])

    def _read_place(self, row: int) -> Place:
        kind = KINDS[self._kind[row]]
        region, district = self.containers(row)
        # A region is in itself, as a country is, so that counts by region include the posts that name just that.
        region, district = (
            (row if kind == "region" and region == NO_ROW else region),
            (row if kind == "district" else district),
        )
        return Place(
            self._ids.restore_key(row),
            self._name(row),
            kind,
            self.country_codes[self._country[row]],
            None if region == NO_ROW else self._name(region),
            None if district == NO_ROW else self._name(district),
            self._lat[row] / MICRODEGREES,
            self._lon[row] / MICRODEGREES,
            round(self._radius_km[row], 3),
            self._population[row],
        )

    def _select(self, chosen: np.ndarray, kind: str | None) -> list[Place]:
        if kind is not None:
            chosen &= self._file.array("kind") == kind_number(kind)
        places = map(self._read_place, np.flatnonzero(chosen).tolist())
        return sorted(places, key=lambda place: (-place.population, place.id))


@cache
def world() -> Gazetteer:
    """The bundled gazetteer."""
    return Gazetteer(BUNDLED / "world.gaz")
