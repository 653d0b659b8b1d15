"""A region's file: its places by name and by box, the courses of its streets, and its house numbers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely

from spacy_geosocial.gazetteer.nearby import surroundings
from spacy_geosocial.gazetteer.place import KINDS, Box, Place, check_box, kind_number
from spacy_geosocial.gazetteer.regions import geometry
from spacy_geosocial.gazetteer.regions.addresses import addresses_in
from spacy_geosocial.gazetteer.regions.forms import Form, undirected
from spacy_geosocial.gazetteer.regions.language_model import NameModel
from spacy_geosocial.gazetteer.regions.wording import DIRECTIONS, key_of_words, words_of_name
from spacy_geosocial.gazetteer.store import MICRODEGREES, PROMINENCE_STEPS, world
from spacy_geosocial.memo import Memo
from spacy_geosocial.packed import Packed

FORMAT = ("region gazetteer", 1)
LEAST_RADIUS_KM = 0.05
ADDRESS_RADIUS_KM = 0.03
ADDRESS_FROM_STREET_KM = 0.4
_FORMS = tuple(Form)


class LocalSense(NamedTuple):
    """One of a region's places that a name can mean."""

    row: int
    kind: str
    form: Form
    prominence: float  # on the world gazetteer's scale


class Region:
    """Opened from a path or from bytes. A place is worked out from its pieces when it is asked for."""

    def __init__(self, source: Path | str | bytes) -> None:
        self._file = file = Packed(Path(source) if isinstance(source, str) else source, *FORMAT)
        self.model = NameModel(file)
        self._ids, self._labels, self._keys = map(file.trie, ("ids", "labels", "keys"))
        self._first_sense, self._sense_row, self._sense_form = map(
            file.column, ("first_sense", "sense_row", "sense_form")
        )
        self._kind, self._prominence = map(file.column, ("kind", "prominence"))
        self.boxes = file.array("box")
        self.place = Memo(self._read_place, 50_000).__getitem__
        self.shape = Memo(self._read_shape, 5_000).__getitem__
        self._surroundings = Memo[tuple[float, float], Any](lambda point: surroundings(world(), *point))

    def __len__(self) -> int:
        return len(self._ids)

    def __reduce__(self) -> tuple[Any, ...]:
        return Region, (self.to_bytes(),)

    def to_bytes(self) -> bytes:
        return bytes(self._file.content)

    @property
    def about(self) -> dict[str, Any]:
        """Its name, its sources and its checksum, for citing."""
        meta = self._file.meta
        counts = {"places": len(self), "addresses": meta["addresses"]}
        return {"name": meta["name"], "sources": meta["sources"], **counts, "crc32": f"{self._file.checksum:08x}"}

    @property
    def core(self) -> Box:
        """The box of its places, less any strays."""
        return tuple(self._file.meta["core"])

    def get(self, place_id: str) -> Place | None:
        row = self.row_of(place_id)
        return None if row is None else self.place(row)

    def id_of(self, row: int) -> str:
        return self._ids.restore_key(self._file.array("id")[row])

    def row_of(self, place_id: str) -> int | None:
        number = self._ids.get(place_id)
        return None if number is None else int(self._file.array("row_of_id")[number])

    def find(self, name: str) -> list[Place]:
        """The places that go by this name or are shortened to it, the closest and most prominent first."""
        return list(map(self.place, self.rows_named(name)))

    def rows_named(self, name: str) -> list[int]:
        return [sense.row for sense in self.senses(key_of_words(words_of_name(name)))]

    def in_box(self, west: float, south: float, east: float, north: float, kind: str | None = None) -> list[Place]:
        """The places that reach into a box, the most prominent first. West above east crosses the 180th meridian."""
        return list(map(self.place, self.rows_in_box(west, south, east, north, kind)))

    def rows_in_box(self, west: float, south: float, east: float, north: float, kind: str | None = None) -> list[int]:
        check_box(west, south, east, north)
        boxes = (
            [(west, south, east, north)] if west <= east else [(west, south, 180, north), (-180, south, east, north)]
        )
        chosen = np.any([geometry.boxes_meet(self.boxes, np.multiply(box, MICRODEGREES)) for box in boxes], axis=0)
        if kind is not None:
            chosen &= self._file.array("kind") == kind_number(kind)
        rows = np.flatnonzero(chosen)
        rows = rows[np.argsort(~self._file.array("prominence")[rows], kind="stable")]
        frame = shapely.union_all(shapely.box(*np.transpose(boxes)))
        return [row for row in rows.tolist() if not len(self._lines_of(row)) or frame.intersects(self.shape(row))]

    def senses(self, key: str) -> Iterator[LocalSense]:
        number = self._keys.get(key)
        if number is not None:
            for index in range(self._first_sense[number], self._first_sense[number + 1]):
                row = self._sense_row[index]
                prominence = self._prominence[row] / PROMINENCE_STEPS
                yield LocalSense(row, KINDS[self._kind[row]], _FORMS[self._sense_form[index]], prominence)

    def continues(self, key: str) -> bool:
        """Whether these are the first words of a longer name."""
        return next(self._keys.iterkeys(key + " "), None) is not None

    def address(self, row: int, number: str) -> Place | None:
        """The house of that number on a street, if the map has just one."""
        street = self.place(row)
        words = words_of_name(street.name)
        plain = undirected(words)
        # An address may have the direction that the street's name lacks, or lack the one that it has.
        others = [plain] if plain != words else [(direction, *words) for direction in sorted(DIRECTIONS)]
        for names in ([words], others):
            found = [
                address
                for name in names
                for address in addresses_in(self._file, name, number)
                if geometry.gap_km(shapely.Point(address.point), self.shape(row)) < ADDRESS_FROM_STREET_KM
            ]
            if found:
                lon, lat = found[0].point
                spread = geometry.reach_km(found[0].point, np.array([address.point for address in found]))
                name, radius = f"{found[0].number} {street.name}", round(ADDRESS_RADIUS_KM + spread, 3)
                house = Place(found[0].id, name, "poi", *self._containers(row, lat, lon), lat, lon, radius)
                return house if spread < ADDRESS_FROM_STREET_KM else None
        return None

    def streets_in(self, box: Box) -> list[tuple[float, np.ndarray]]:
        """The pieces of street in a box, each with its fame, for drawing."""
        points, first = self._file.array("points"), self._file.array("first_point").astype(np.int64)
        fame = self._file.array("line_fame")
        if not len(fame):
            return []
        boxes = np.hstack([extreme.reduceat(points, first[:-1]) for extreme in (np.minimum, np.maximum)])
        lines = np.flatnonzero(geometry.boxes_meet(boxes, np.multiply(box, MICRODEGREES)) & ~np.isnan(fame))
        return [(float(fame[line]), self._course(line)) for line in lines.tolist()]

    def courses(self, row: int) -> list[np.ndarray]:
        """The pieces of a street or a river, as rows of longitude and latitude."""
        return list(map(self._course, self._lines_of(row).tolist()))

    def _course(self, line: int) -> np.ndarray:
        start, end = self._file.array("first_point")[line : line + 2]
        return self._file.array("points")[start:end] / MICRODEGREES

    def _lines_of(self, row: int) -> np.ndarray:
        start, end = self._file.array("first_line")[row : row + 2]
        return self._file.array("lines")[start:end]

    def _read_shape(self, row: int) -> shapely.Geometry:
        if courses := self.courses(row):
            return shapely.MultiLineString(courses)
        return shapely.multipoints(self.boxes[row].reshape(2, 2) / MICRODEGREES).envelope

    def _containers(self, row: int, lat: float, lon: float) -> tuple[str | None, str | None, str | None]:
        near = self._surroundings[round(lat, 2), round(lon, 2)]
        stated = self._file.meta["countries"][self._file.array("country")[row]]
        return near if stated in (None, near[0]) else (stated, None, None)

    def _read_place(self, row: int) -> Place:
        column = self._file.array
        lon, lat = (self.boxes[row].reshape(2, 2).mean(axis=0) / MICRODEGREES).tolist()
        radius_km = float(column("radius_km")[row])
        if len(self._lines_of(row)):
            # The middle of a bent street's box is not on the street.
            lon, lat = geometry.nearest_point(self.shape(row), (lon, lat))
            radius_km = geometry.reach_km((lon, lat), shapely.get_coordinates(self.shape(row)))
        return Place(
            self.id_of(row),
            self._labels.restore_key(column("label")[row]),
            KINDS[self._kind[row]],
            *self._containers(row, lat, lon),
            round(lat, 6),
            round(lon, 6),
            round(max(radius_km, LEAST_RADIUS_KM), 3),
            int(column("population")[row]),
        )
