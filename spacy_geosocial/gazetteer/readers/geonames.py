"""GeoNames' dumps of 19 columns, as text or as the ZIP file that is downloaded."""

import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.features import Feature
from spacy_geosocial.posts.formats.lines import as_text, numbered_lines, open_file

FIRST_ROW = re.compile(r"\d+(?:\t[^\t\n]*){3}(?:\t-?[\d.]+){2}\t[A-Z]?\t[A-Z\d]*\t[A-Z]{0,2}\t")
TOWN_PEOPLE_PER_KM2 = 1500
_REMEDY = "download it again"

_Sort = tuple[str, float, float]  # kind, radius in km, fame
_SORT_OF_CLASS: dict[str, _Sort] = {
    "P": ("city", 1, 0),
    "R": ("street", 1, 0),
    "S": ("poi", 0.1, 0),
    "L": ("poi", 1, -0.2),
    **dict.fromkeys("HTV", ("natural", 1, -0.2)),
    "": ("poi", 1, -0.4),
}
_CODES: dict[str, _Sort | None] = {
    "PPLC PPLA": ("city", 2.5, 0.5),
    "PPLA2 PPLA3": ("city", 1.5, 0.3),
    # A town that a war has emptied is still in the news.
    "PPLL PPLF PPLQ PPLW": ("city", 0.5, -0.2),
    "ADM3 ADMD": ("city", 8, -0.3),
    "ADM4 ADM5 PRSH": ("city", 3, -0.3),
    "PPLX": ("neighborhood", 1, 0),
    "LCTY DEVH INDS CTRB": ("neighborhood", 0.8, -0.3),
    "AIRP AIRB PRT": ("poi", 1, 0.8),
    "UNIV STDM HSP": ("poi", 0.2, 0.5),
    "RSTN MTRO BUSTN CMPRF DAM": ("poi", 0.3, 0.3),
    "RDJCT RJCT RYD TNL TNLRD TNLRR OILP RR": ("poi", 0.5, -0.2),
    # A stream's point is its mouth.
    "STM CNL WAD": ("natural", 10, 0),
    "STMI LK RSV LGN BAY ISL VAL VLC FRST AREA RES RESF RESN RESW": ("natural", 3, 0),
    "RGN RGNE MTS DSRT GULF PEN PLAT PLN DLTA ISLS": ("natural", 30, 0),
    # The world gazetteer has the first three, stops are named after streets, and the rest are gone.
    "CONT OCN SEA BUSTP PPLH RGNH RDA RRQ RSTNQ RSTPQ": None,
}
_SORT_OF_CODE = {code: sort for codes, sort in _CODES.items() for code in codes.split()}


def read_dump(path: Path) -> Iterator[Feature]:
    with open_file(path) as file, as_text(file) as text:
        yield from _features(text)


def read_zip(path: Path, member: str) -> Iterator[Feature]:
    with ZipFile(path) as archive, io.TextIOWrapper(archive.open(member), "utf-8") as text:
        yield from _features(text)


def is_name(alternate: str) -> bool:
    """Names in plain lower case are machine transliterations, and short ones in capitals are codes."""
    if not alternate.isascii():
        return True
    return len(alternate) > 3 + alternate.isupper() and not alternate.islower()


def _features(text: io.TextIOWrapper) -> Iterator[Feature]:
    for number, line in numbered_lines(text, _REMEDY):
        try:
            if not line.isspace() and (feature := _feature(line.rstrip().split("\t"))):
                yield feature
        except ValueError as error:
            raise GeosocialError(f"line {number} is cut off or is not a row of GeoNames: {_REMEDY}") from error


def _feature(cells: list[str]) -> Feature | None:
    number, name, ascii_name, alternates, north, east, group, code, country, _, _, _, _, _, people, _, _, _, day = cells
    lon, lat, population = float(east), float(north), max(int(people or 0), 0)
    if not (number.isdecimal() and len(day) == 10 and abs(lat) <= 90 and abs(lon) <= 180):
        raise ValueError
    sort = _SORT_OF_CODE.get(code, _SORT_OF_CLASS.get(group))
    if sort is None or not name or name.endswith("(historical)"):
        return None
    kind, radius_km, fame = sort
    # People do write an airport's code.
    others = [
        other
        for other in (alternates.split(",") if alternates else ())
        if other != name and (is_name(other) or (code == "AIRP" and len(other) == 3 and other.isupper()))
    ]
    # A place that many languages have a name for is better known than its size says.
    fame += 0.4 * math.log10(1 + len(others))
    if ascii_name and ascii_name != name and ascii_name not in others:
        others.append(ascii_name)
    if population and group == "P":
        radius_km = max(radius_km, math.sqrt(population / TOWN_PEOPLE_PER_KM2 / math.pi))
    return Feature(
        f"geonames:{number}",
        name,
        kind,
        [(lon, lat)],
        other_names=others,
        population=population,
        radius_km=radius_km,
        fame=fame,
        country=country or None,
    )
