"""The station of each row of readings, and where it stands."""

from unicodedata import normalize

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.readers.columns import find_place_columns
from spacy_geosocial.gazetteer.readers.geometry import point_of
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.values import as_id
from spacy_geosocial.trends.table_numbers import MISSING
from spacy_geosocial.trends.tables import Table

STATION_NAMES = (
    "stationid station stationcode stationno stid stn siteid site sitecode sensorid sensor locationid deviceid device "
    "icao stationname sitename location name"
).split()
_NOWHERE = np.nan, np.nan


def locate(readings: Table, stations: Table | None, given: str | None) -> tuple[pd.DataFrame, list[str | None]]:
    """`lat`, `lon` and perhaps `station` for each row, and the columns of the readings that hold such things."""
    column, own = readings.find(given, STATION_NAMES), find_place_columns(readings.columns)
    if stations is None:
        points = _points(readings, "give a table of the stations' positions with --stations")
    elif column is None and len(stations) == 1 and not _shared_keys(readings, stations, None):
        points = _points(stations) * len(readings)
    else:
        column, points = _looked_up(readings, column, stations)
    places = pd.DataFrame(points, columns=["lat", "lon"], dtype=float)
    if column:
        places.insert(0, "station", list(map(as_id, readings.texts(column))))
    return places, [column, own.lat, own.lon]


def _points(table: Table, remedy: str = "head two columns with those names") -> list[tuple[float, float]]:
    found = find_place_columns(table.columns)
    if not (found.lat and found.lon):
        raise table.error(None, f"no latitude and longitude among {listed(table.columns)}: {remedy}")
    pairs = list(zip(table.texts(found.lat), table.texts(found.lon), strict=True))
    points = dict.fromkeys(pairs, _NOWHERE)
    for pair in points:
        try:
            if not any(text.lower() in MISSING for text in pair):
                (((lon, lat),), _) = point_of(*pair)[0]
                points[pair] = lat, lon
        except GeosocialError as error:
            raise table.error(pairs.index(pair), str(error)) from error
    return [points[pair] for pair in pairs]


def _key(text: str) -> str:
    """A spreadsheet drops leading zeros from one of the files."""
    name = normalize("NFKC", as_id(text)).casefold()
    return str(int(name)) if name.isdecimal() and len(name) < 50 else name


def _shared_keys(readings: Table, stations: Table, column: str | None) -> tuple[str, str] | None:
    """The two columns that have the most names in common. Numbers agree by chance, so their column must be named."""
    ours = [column] if column else [name for name in readings.columns if not readings.holds_numbers(name)]
    theirs = {name: set(map(_key, stations.texts(name))) - {""} for name in stations.columns}
    usual, fits = stations.find(None, [*STATION_NAMES[:-1], "id"]), {}
    for name in ours:
        keys = set(map(_key, set(readings.texts(name))))
        for other, known in theirs.items():
            if shared := len(keys & known):
                fits[name, other] = other in (name, usual) and bool(column), shared
    return max(fits, key=fits.__getitem__, default=None)


def _looked_up(readings: Table, column: str | None, stations: Table) -> tuple[str, list[tuple[float, float]]]:
    if not (pair := _shared_keys(readings, stations, column)):
        which = f"no station in {column!r} is" if column else "no column names the stations"
        raise readings.error(None, f"{which} in {stations.name}: name their column with --station-column")
    points: dict[str, tuple[float, float]] = {}
    names = {text: _key(text) for text in set(readings.texts(pair[0]))}
    used = set(names.values()) - {""}
    stations = stations.rows(row for row, text in enumerate(stations.texts(pair[1])) if _key(text) in used)
    for row, (text, point) in enumerate(zip(stations.texts(pair[1]), _points(stations), strict=True)):
        if points.setdefault(_key(text), point) != point:
            raise stations.error(row, f"{text!r} is listed twice, at different positions: keep one")
    return pair[0], [points.get(names[text], _NOWHERE) for text in readings.texts(pair[0])]
