"""Coordinates as people type them."""

import re
from collections.abc import Iterator

from spacy_geosocial.gazetteer import Gazetteer, Place
from spacy_geosocial.gazetteer.nearby import nearest_towns, surroundings
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE

LEAST_RADIUS_KM = 0.01
PLAUSIBLE_KM = 100

_DEGREE = r"(?:\s?[°º˚])"
_SIGN = "[-+−–]?"
_DECIMAL = rf"\d{{1,3}}\.\d{{1,15}}{_DEGREE}?"
_SIXTIETHS = r"\s?\d{1,2}(?:\.\d{1,8})?"
_SEXAGESIMAL = rf"\d{{1,3}}{_DEGREE}{_SIXTIETHS}\s?['′’]?(?:{_SIXTIETHS}\s?(?:[\"″”]|''|’’)?)?"
# Whole degrees need their letter right beside them, since "50 S 100 W" is an address.
_ANGLE = rf"(?:{_SEXAGESIMAL}|\d{{1,3}} \d\d\.\d{{2,8}}|{_DECIMAL}|\d{{1,3}}(?:{_DEGREE}|(?=[NSEW])))"
_BETWEEN = r"(?:\s{0,2}[,;/]\s{0,2}|\s{1,2})"
_NS, _EW = r"(?:north|south|[NS])", r"(?:east|west|[EW])"
_LAT, _LON = (rf"((?:{side}\s?)?{_SIGN}{_DECIMAL}(?:\s?{side}\b)?)" for side in (_NS, _EW))
_LAT_IS, _LON_IS = r"lat(?:itude)?\s?[:=.]?\s{0,2}", r"(?:lon|long|lng|longitude)\s?[:=.]?\s{0,2}"
_FORMS = (
    rf"{_LAT_IS}{_LAT}{_BETWEEN}(?:and )?{_LON_IS}{_LON}",
    rf"{_LON_IS}{_LON}{_BETWEEN}(?:and )?{_LAT_IS}{_LAT}",
    rf"({_ANGLE}\s?{_NS}){_BETWEEN}?({_ANGLE}\s?{_EW})",
    rf"([NS]\s?{_ANGLE}){_BETWEEN}([EW]\s?{_ANGLE})",
    rf"{_LAT}(?:\s?,\s{{0,2}}|\s){_LON}",
)
# A number before or after makes it a list of readings, and one with a unit is a measurement.
_NO_NUMBER_BEFORE = r"(?<![\w.$€£¥/=+−–'’-])(?<!\d,)" + "".join(rf"(?<!\.\d{{{n}}}, )" for n in range(1, 7))
_PAIR = re.compile(rf"{_NO_NUMBER_BEFORE}(?:{'|'.join(_FORMS)})(?![\w%]|\.\d|, ?[-−]?\d+\.\d)", re.IGNORECASE)
_MARKED = re.compile(r"lat|[°º˚]|[NS].*\d.*[EW]|[NS].*[EW].*\d", re.IGNORECASE)
# Any two prices would do, so bare numbers need many decimals and a town near them, or a word that says what they are.
_PRECISE = re.compile(r"\.\d{3}.*\.\d{3}")
_ROUGH = re.compile(r"\.\d\d.*\.\d\d")
_ANNOUNCED = re.compile(
    r"(?:\b(?:gps|coord\w*|location|loc|epicent\w+|lat\W{1,3}long?)|📍)(?: is| are)?\W*$", re.IGNORECASE
)
_AT = re.compile(r"(?:\b(?:at|near)|@)\W*$", re.IGNORECASE)
_HINT = re.compile(r"\d(?:\.\d|\s?[°º˚]|[NS]\W{0,2}\d)")
_NUMBER = re.compile(r"\d+(?:\.(\d+))?")


def find_coordinates(gazetteer: Gazetteer, text: str) -> Iterator[tuple[int, int]]:
    """The characters of each pair that is a point on Earth."""
    for match in _PAIR.finditer(text) if _HINT.search(text) else ():
        pair, before = match[0], text[max(match.start() - 24, 0) : match.start()]
        if (point := _point(match)) and (
            _MARKED.search(pair)
            or (_ROUGH.search(pair) and _ANNOUNCED.search(before))
            or (_PRECISE.search(pair) and (_AT.search(before) or nearest_towns(gazetteer, *point[:2], PLAUSIBLE_KM, 1)))
        ):
            yield match.span()


def typed_point(text: str) -> tuple[float, float, float] | None:
    """The first pair's latitude, longitude and radius in km."""
    match = _PAIR.search(text) if _HINT.search(text) else None
    return _point(match) if match else None


def place_of_coordinates(gazetteer: Gazetteer, text: str) -> Place | None:
    point = typed_point(text)
    return place_at(gazetteer, *point) if point else None


def place_at(gazetteer: Gazetteer, lat: float, lon: float, radius_km: float) -> Place:
    name = ", ".join(f"{degrees:.6f}".rstrip("0").rstrip(".") for degrees in (lat, lon))
    return Place(f"geo:{name.replace(' ', '')}", name, "poi", *surroundings(gazetteer, lat, lon), lat, lon, radius_km)


def _point(match: re.Match[str]) -> tuple[float, float, float] | None:
    """The latitude, the longitude, and how far off their last digits leave the point."""
    parts = [_degrees(part) for part in match.groups() if part]
    (lat, lat_step), (lon, lon_step) = parts[::-1] if match[0].lower().startswith(("lon", "lng")) else parts
    if not (abs(lat) <= 90 and abs(lon) <= 180) or max(abs(lat), abs(lon)) < 1:
        return None
    return round(lat, 6), round(lon, 6), round(max(KM_PER_DEGREE * max(lat_step, lon_step), LEAST_RADIUS_KM), 3)


def _degrees(text: str) -> tuple[float, float]:
    numbers = list(_NUMBER.finditer(text))
    if any(float(number[0]) >= 60 for number in numbers[1:]):
        return float("nan"), 0.0
    value = sum(float(number[0]) / 60**position for position, number in enumerate(numbers))
    negative = re.search(r"[-−–]|south|west|(?<![a-z])[SW](?![a-z])", text, re.IGNORECASE)
    return -value if negative else value, 10 ** -len(numbers[-1][1] or "") / 60 ** (len(numbers) - 1)
