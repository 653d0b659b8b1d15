"""The shapes of countries, regions and natural features, for drawing."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from spacy_geosocial import packed

FORMAT = ("outlines", 1)
STEPS_PER_DEGREE = 180  # the finest grid on which a longitude fits 16 bits: about 600 m

Ring = np.ndarray  # rows of longitude and latitude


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


@cache
def world_outlines() -> Outlines:
    return Outlines(packed.BUNDLED / "world.outlines")
