"""Coordinates as people type them."""

import re
from collections.abc import Iterator

from spacy_geosocial.gazetteer import Gazetteer, Place
from spacy_geosocial.gazetteer.nearby import nearest_towns
from spacy_geosocial.gazetteer.place import KM_PER_DEGREE

LEAST_RADIUS_KM = 0.01
TOWNS_TO_AGREE = 5
TOWNS_WITHIN_KM = 30

_DEGREE = r"(?:\s?[°º˚])"
_DECIMAL = r"\d{1,3}\.\d{1,15}"
_SIXTIETHS = r"\s?\d{1,2}(?:\.\d{1,8})?"
_SEXAGESIMAL = rf"\d{{1,3}}{_DEGREE}{_SIXTIETHS}\s?['′’]?(?:{_SIXTIETHS}\s?(?:[\"″”]|''|’’)?)?"
_ANGLE = rf"(?:{_SEXAGESIMAL}|{_DECIMAL}{_DEGREE}?|\d{{1,3}}{_DEGREE})"
_BETWEEN = r"(?:\s{0,2}[,;/]\s{0,2}|\s{1,2})"
_BARE = rf"[-+−]?\d{{1,3}}\.\d{{2,15}}{_DEGREE}?"
_LABELLED = rf"[:=.]?\s{{0,2}}([-+−]?{_DECIMAL}{_DEGREE}?(?:\s?[NSEW]\b)?)"
# Each gives the latitude, then the longitude.
_FORMS = (
    rf"lat(?:itude)?\s?{_LABELLED}{_BETWEEN}(?:and )?(?:lon|long|lng|longitude)\s?{_LABELLED}",
    rf"({_ANGLE}\s?[NS]){_BETWEEN}?({_ANGLE}\s?[EW])",
    rf"([NS]\s?{_ANGLE}){_BETWEEN}([EW]\s?{_ANGLE})",
    rf"({_BARE})(?:\s?,\s{{0,2}}|\s(?=[-−]|\d+\.\d{{4}}))({_BARE})",
)
# A number before or after makes it a list of readings, and one with a unit is a measurement.
_NO_NUMBER_BEFORE = r"(?<![\w.$€£¥/=+−-])(?<!\d,)" + "".join(rf"(?<!\.\d{{{n}}}, )" for n in range(2, 7))
_PAIR = re.compile(rf"{_NO_NUMBER_BEFORE}(?:{'|'.join(_FORMS)})(?![\w%]|\.\d|, ?[-−]?\d+\.\d\d)", re.IGNORECASE)
# Any two prices would do, so short bare numbers need a word before them that says what they are.
_SELF_EVIDENT = re.compile(r"[a-z°º˚]|\.\d{4}.*\.\d{4}|\.\d{3}.*[-−]\d+\.\d{3}|^[-−]\d+\.\d{3}", re.IGNORECASE)
_ANNOUNCED = re.compile(r"(?:\b(?:near|gps|coord\w*|location|loc|position|epicent\w+|lon|long)|📍)\W*$", re.IGNORECASE)
_HINT = re.compile(r"\d(?:\.\d|\s?[°º˚])")
_NUMBER = re.compile(r"\d+(?:\.(\d+))?")


def find_coordinates(text: str) -> Iterator[tuple[int, int]]:
    """The characters of each pair that is a point on Earth."""
    if _HINT.search(text):
        for match in filter(_point, _PAIR.finditer(text)):
            if _SELF_EVIDENT.search(match[0]) or _ANNOUNCED.search(text[max(match.start() - 20, 0) : match.start()]):
                yield match.span()


def place_of_coordinates(gazetteer: Gazetteer, text: str) -> Place | None:
    match = _PAIR.search(text) if _HINT.search(text) else None
    point = match and _point(match)
    return place_at(gazetteer, *point) if point else None


def place_at(gazetteer: Gazetteer, lat: float, lon: float, radius_km: float) -> Place:
    """It has a country, region and district only where the nearest towns agree on them."""
    towns = nearest_towns(gazetteer, lat, lon, TOWNS_WITHIN_KM, TOWNS_TO_AGREE)
    country, region, district = (
        values.pop() if len(values := {getattr(town, level) for town in towns}) == 1 else None
        for level in ("country", "region", "district")
    )
    name = ", ".join(f"{degrees:.6f}".rstrip("0").rstrip(".") for degrees in (lat, lon))
    return Place(f"geo:{name.replace(' ', '')}", name, "poi", country, region, district, lat, lon, radius_km)


def _point(match: re.Match[str]) -> tuple[float, float, float] | None:
    """The latitude, the longitude, and how far off their last digits leave the point."""
    (lat, lat_step), (lon, lon_step) = (_degrees(part) for part in match.groups() if part)
    if not (abs(lat) <= 90 and abs(lon) <= 180) or max(abs(lat), abs(lon)) < 1:
        return None
    return round(lat, 6), round(lon, 6), round(max(KM_PER_DEGREE * max(lat_step, lon_step), LEAST_RADIUS_KM), 3)


def _degrees(text: str) -> tuple[float, float]:
    numbers = list(_NUMBER.finditer(text))
    if any(float(number[0]) >= 60 for number in numbers[1:]):
        return float("nan"), 0.0
    value = sum(float(number[0]) / 60**position for position, number in enumerate(numbers))
    negative = re.search(r"^[-−SW]|[SW]$", text, re.IGNORECASE)
    return -value if negative else value, 10 ** -len(numbers[-1][1] or "") / 60 ** (len(numbers) - 1)
