"""Points, lines and areas as users write them."""

import math
import re
from typing import Any

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.features import Point

Part = tuple[list[Point], bool]  # its points, and whether they are a line

MAX_COLLECTIONS = 20  # in one geometry
_NUMBER = r"(\d+(?:[.,]\d+)?)"
_DEGREES = re.compile(
    rf"([NSEW]?) ?([-+]?) ?{_NUMBER}(?:[°º: ]+{_NUMBER}(?:['′’: ]+{_NUMBER})?)?[°º'′’\"″” ]*([NSEW]?)", re.IGNORECASE
)
_LOOK_ALIKES = str.maketrans("−–－．٫", "---..")
_WKT = re.compile(r"\s*(?:SRID=4326;)?((?:MULTI|POINT|LINESTRING|POLYGON|GEOMETRY).*)", re.IGNORECASE | re.DOTALL)
# Between a latitude and a longitude, the surest first. A comma may be a decimal one.
_BETWEEN = [re.compile(mark) for mark in (r"[;/]", r",\s", r"(?<=[NS]),?(?=.)", r"\s+", r",(?=.*\.)")]


def point_of(lat: Any, lon: Any) -> list[Part]:
    try:
        point = float(lon), float(lat)
    except ValueError:
        point = _degrees(lon, "longitude", "EW"), _degrees(lat, "latitude", "NS")
    return [([_on_earth(*point)], False)]


def parts_of_text(text: str, lon_first: bool) -> list[Part]:
    """From WKT, or from a latitude and a longitude in one cell."""
    if wkt := _WKT.match(text):
        return _parts(shapely.from_wkt, wkt[1], text.upper().count("COLLECTION"))
    for mark in _BETWEEN:
        if len(pair := mark.split(text.strip("()[] \t"))) == 2:
            return point_of(*(pair[::-1] if lon_first else pair))
    raise GeosocialError(f"{text[:40]!r} is not a point: write it as in 12.34, -56.78")


def parts_of_geojson(geometry: Any) -> list[Part]:
    match geometry:
        case {"type": "Point", "coordinates": [float(lon), float(lat), *_]}:  # many times faster than shapely
            return point_of(lat, lon)
        case {"geometries": members}:
            return _parts(shape, geometry, 1 + str(members).count("Collection"))
    return _parts(shape, geometry, 0)


def _parts(parse: Any, written: Any, collections: int) -> list[Part]:
    if collections > MAX_COLLECTIONS:
        raise GeosocialError(f"its geometry is over the limit of {MAX_COLLECTIONS} collections")
    try:
        pieces = _pieces(parse(written))
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, ShapelyError, TypeError, ValueError) as error:
        raise GeosocialError(f"its geometry cannot be read: {' '.join(str(error).split())[:100]}") from error
    if not pieces:
        raise GeosocialError("its geometry is empty: give it one, or take it out")
    return [([_on_earth(*point) for point in shapely.get_coordinates(piece).tolist()], line) for piece, line in pieces]


def _pieces(geometry: Any) -> list[tuple[Any, bool]]:
    if geometry.is_empty:
        return []
    if hasattr(geometry, "geoms"):
        return [piece for member in geometry.geoms for piece in _pieces(member)]
    return [(getattr(geometry, "exterior", geometry), isinstance(geometry, shapely.LineString))]


def _degrees(written: str, axis: str, sides: str) -> float:
    # A spreadsheet may put an apostrophe before a minus sign.
    text = " ".join(written.translate(_LOOK_ALIKES).split()).lstrip("'")
    if not text:
        raise GeosocialError(f"it has no {axis}: give it one, or take it out")
    if found := _DEGREES.fullmatch(text):
        before, sign, *numbers, after = found.groups("0")
        side = (before + after).upper()
        whole, minutes, seconds = (float(number.replace(",", ".")) for number in numbers)
        if side in ("", *sides) and (sign, side) != ("-", sides[0]) and minutes < 60 and seconds <= 60:
            return (whole + minutes / 60 + seconds / 3600) * (-1 if sign == "-" or side == sides[1] else 1)
    raise GeosocialError(f"{text[:40]!r} is not a {axis}: write it in degrees, as in -12.345")


def _on_earth(lon: float, lat: float) -> Point:
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        if not math.isfinite(lat + lon):
            raise GeosocialError(f"its point is {lat}, {lon}: give the real one, or take it out")
        remedy = "are they swapped?" if abs(lon) <= 90 and abs(lat) <= 180 else "give degrees of WGS 84 (EPSG:4326)"
        raise GeosocialError(f"latitude {lat:.10g}, longitude {lon:.10g} is not on Earth: {remedy}")
    if not (lat or lon):
        raise GeosocialError("its point is 0, 0, which stands for a missing one: give the real one, or take it out")
    return lon, lat
