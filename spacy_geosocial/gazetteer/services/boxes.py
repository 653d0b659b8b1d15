"""Covering a box with requests that are each small enough to be answered whole."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count, pairwise

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE, Box
from spacy_geosocial.gazetteer.readers.features import Point

MOST_REQUESTS = 3000
USE_AN_EXTRACT = "choose a smaller box, or build from an OpenStreetMap extract (download.geofabrik.de has them)"


class TooMuch(GeosocialError):
    """The service cannot list all of a box at once."""


def checked_point(lon: float | str, lat: float | str) -> Point:
    if not (abs(float(lon)) <= 180 and abs(float(lat)) <= 90):
        raise ValueError("no point on Earth")
    return float(lon), float(lat)


def sides_km(box: Box) -> tuple[float, float]:
    """The width, where it is widest, and the height."""
    west, south, east, north = box
    degrees = east - west if west <= east else east - west + 360
    widest = min(max(south, 0), north)
    return degrees * KM_PER_DEGREE * math.cos(math.radians(widest)), (north - south) * KM_PER_DEGREE


def tiles(box: Box, side_km: float = math.inf) -> list[Box]:
    """Parts with no longer side, of which none crosses the 180th meridian."""
    west, south, east, north = box
    if west > east:
        return tiles((west, south, 180, north), side_km) + tiles((-180, south, east, north), side_km)
    columns, rows = (max(1, math.ceil(side / side_km)) for side in sides_km(box))
    return _grid(box, columns, rows)


def quarters(box: Box) -> list[Box]:
    """Four parts, as near to square as may be."""
    width, height = sides_km(box)
    return _grid(box, *((4, 1) if width > 2 * height else (1, 4) if height > 2 * width else (2, 2)))


def cover[Item](
    boxes: list[Box], ask: Callable[[Box], Iterable[Item]], splits: int, say: Callable[[str], None]
) -> Iterator[Item]:
    """The answers for all boxes. One that is too much is asked for in quarters, `splits` deep at most."""
    waiting = [(box, 0) for box in reversed(boxes)]
    done, told = 0.0, 0
    for requests in count():
        if not waiting:
            return
        if requests + len(waiting) > MOST_REQUESTS:
            raise GeosocialError(f"listing the box takes more than {MOST_REQUESTS:,} requests; {USE_AN_EXTRACT}")
        box, depth = waiting.pop()
        try:
            yield from ask(box)
        except TooMuch as error:
            if depth == splits:
                raise GeosocialError(f"{error} near {box[1]:.4f}, {box[0]:.4f}; {USE_AN_EXTRACT}") from error
            waiting += ((part, depth + 1) for part in reversed(quarters(box)))
            continue
        done += 100 / len(boxes) / 4**depth
        if waiting and done >= told + 10:
            say(f"fetched {(told := int(done))}% of the box")


def _grid(box: Box, columns: int, rows: int) -> list[Box]:
    west, south, east, north = box
    return [
        (left, low, right, high)
        for low, high in _steps(south, north, rows)
        for left, right in _steps(west, east, columns)
    ]


def _steps(start: float, end: float, number: int) -> Iterator[tuple[float, float]]:
    return pairwise([*(start + (end - start) * step / number for step in range(number)), end])
