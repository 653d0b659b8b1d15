"""The shapes of countries, regions and natural features, for drawing and for placing points."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.gazetteer.place import Place

FORMAT = ("outlines", 1)
STEPS_PER_DEGREE = 180  # the finest grid on which a longitude fits 16 bits: about 600 m
EDGE_DEGREES = 15  # either side of a bearing

type Ring = np.ndarray  # rows of longitude and latitude


def write_outlines(path: Path, detailed: Mapping[str, list[Ring]], coarse: Mapping[str, list[Ring]]) -> None:
    rings: list[Ring] = []
    meta: dict[str, dict[str, tuple[int, int]]] = {"detailed": {}, "coarse": {}}
    for level, shapes in (("detailed", detailed), ("coarse", coarse)):
        for place_id, shape in sorted(shapes.items()):
            meta[level][place_id] = len(rings), len(rings) + len(shape)
            rings += shape
    points = np.round(np.concatenate(rings) * STEPS_PER_DEGREE).astype(np.int16)
    parts = {"points": points, "first_point": packed.offsets_of(map(len, rings))}
    packed.save(path, packed.pack(*FORMAT, meta, parts))


class Outlines:
    def __init__(self, path: Path) -> None:
        self._file = packed.Packed(path, *FORMAT)

    def ids(self, *, coarse: bool = False) -> list[str]:
        """The places that have an outline. Only countries have a coarse one."""
        return list(self._file.meta["coarse" if coarse else "detailed"])

    def rings(self, place_id: str, *, coarse: bool = False) -> list[Ring]:
        """A place's closed rings, holes among them; none where it has no outline."""
        points, first = self._file.array("points"), self._file.column("first_point")
        numbers = range(*self._file.meta["coarse" if coarse else "detailed"].get(place_id, (0, 0)))
        return [points[first[number] : first[number + 1]] / STEPS_PER_DEGREE for number in numbers]

    def holds(self, place_id: str, lat: float, lon: float) -> bool | None:
        """Whether a point is within a place's outline; None where it has none."""
        crossings, rings = 0, self.rings(place_id)
        for ring in rings:
            across = np.flatnonzero((ring[:-1, 1] > lat) != (ring[1:, 1] > lat))
            (x, y), (next_x, next_y) = ring[across].T, ring[across + 1].T
            crossings += int((x + (lat - y) / (next_y - y) * (next_x - x) > lon).sum())
        return crossings % 2 == 1 if rings else None

    def edge(self, place: Place, bearing: float) -> tuple[float, float]:
        """Where a place's main part ends in one direction from its point. With no outline, the point."""
        ring = max(self.rings(place.id), key=lambda ring: np.ptp(ring, axis=0).prod(), default=np.empty((0, 2)))
        # A straight border has corners only at its ends.
        corners = np.linspace(ring[:-1], ring[1:], 8).reshape(-1, 2)
        north = corners[:, 1] - place.lat
        east = ((corners[:, 0] - place.lon + 180) % 360 - 180) * np.cos(np.radians(place.lat))
        reach, turn = np.hypot(north, east), (np.degrees(np.arctan2(east, north)) - bearing + 180) % 360 - 180
        ahead = np.flatnonzero(np.abs(turn) < EDGE_DEGREES)
        if not len(ahead):
            return place.lat, place.lon
        lon, lat = corners[ahead[np.argmax((reach * np.cos(np.radians(3 * turn)))[ahead])]].tolist()
        return lat, lon


@cache
def world_outlines() -> Outlines:
    return Outlines(packed.BUNDLED / "world.outlines")
