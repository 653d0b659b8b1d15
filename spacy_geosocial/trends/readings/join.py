"""Each post with the readings of its place and time."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import unit_vectors
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.records import listed
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.trends.frames import check_columns, zoned_times
from spacy_geosocial.trends.readings import geohash
from spacy_geosocial.trends.readings.positions import are_too_wide, post_positions
from spacy_geosocial.trends.readings.quantities import calm_rows, inverse_square, mean_angle, mean_number, sort_of
from spacy_geosocial.trends.readings.reach import Reach
from spacy_geosocial.trends.readings.records import NONE, Sources, nearest_sites
from spacy_geosocial.trends.readings.stations import Stations, degrees_of

# Each is for the posts that no later one fits.
MATCHES = (
    "measured",
    "interpolated",
    "no reading then",
    "no station in range",
    "no time",
    "place too wide",
    "no place",
)
INTERPOLATED = MATCHES[1]
FROM = "{}_from"
OWN_COLUMNS = ("geohash", "match", "station", "station_km")


def join_readings(
    posts: pd.DataFrame | Iterable[Post | Annotated],
    readings: pd.DataFrame,
    values: Sequence[str] = (),
    angles: Collection[str] = (),
    labels: Collection[str] = (),
    **reach: Any,
) -> pd.DataFrame:
    """The posts, in their order, with `geohash`, `match`, `station`, `station_km`, and each value and its source.

    Both frames have `time`, `lat` and `lon`; `readings` has its values and perhaps a `station` too.
    `angles` and `labels` name values in degrees, and codes, whose headers do not show it. `reach` is as `Reach` has it.
    """
    posts = posts if isinstance(posts, pd.DataFrame) else post_positions(posts)
    check_columns(posts, ("time", "lat", "lon"), "posts")
    stations = Stations(readings)
    check_columns(stations.values, [*values, *angles, *labels], "readings")
    if not (values := list(dict.fromkeys(values or stations.values))):
        raise GeosocialError("the readings have no column of values")
    added = pd.Index([*OWN_COLUMNS, *values, *map(FROM.format, values)])
    if twice := [name for name in added if name in posts] + list(added[added.duplicated()]):
        raise GeosocialError(f"the result would have two columns named {listed(twice)}: rename one, or leave it out")

    times, (lat, lon) = zoned_times(posts["time"], "posts"), degrees_of(posts, "posts")
    faults = [np.isnan(lat + lon), are_too_wide(posts), times.isna()]
    usable = np.flatnonzero(~np.any(faults, axis=0))
    join = _Join(stations, stations.moments_of(times[usable]), lat[usable], lon[usable], Reach(**reach))
    columns = {}
    for name in values:
        columns[name], columns[FROM.format(name)] = join.value(name, sort_of(stations.values[name], angles, labels))
    joined = pd.DataFrame(join.summary() | columns).set_axis(usable[join.order]).reindex(range(len(posts)))
    joined["match"] = pd.Categorical.from_codes(np.select(faults, [6, 5, 4], joined["match"].cat.codes), MATCHES)
    return pd.concat([posts.reset_index(drop=True), joined], axis=1).set_axis(posts.index)


class _Join:
    """It works in `order`, by cell, so that a cell's stations are looked up once for all its posts."""

    def __init__(
        self, stations: Stations, times: pd.DatetimeIndex, lat: np.ndarray, lon: np.ndarray, reach: Reach
    ) -> None:
        self._stations, self._reach = stations, replace(reach, minutes=0) if stations.is_daily else reach
        cells, seconds = geohash.cells_of(lat, lon, reach.precision), stations.seconds_of(times)
        self.order = np.lexsort((seconds, cells))
        self._seconds = seconds[self.order]
        self._cells, self._cell_of_post = np.unique(cells[self.order], return_inverse=True)
        self._centres = unit_vectors(*geohash.centres_of(self._cells, reach.precision))
        codes, self._names = pd.factorize(pd.Index([*stations.sites["station"], INTERPOLATED]))
        self._name_of_row, self._interpolated_name = codes[stations.site_of_row], codes[-1]
        self._nearest = Sources(np.full(len(cells), NONE), np.full(len(cells), np.inf))
        self._any_interpolated = np.zeros(len(cells), bool)
        self._latest: tuple[np.ndarray, Sources] | None = None

    def value(self, name: str, sort: str) -> tuple[pd.Series, pd.Categorical]:
        """The posts' values, and the station that gave each."""
        column = self._stations.values[name]
        speaking, may_be_empty = self._stations.rows_of(name, is_label=sort == "label")
        rows, km = self._sources(speaking)
        found = pd.Series(column.array.take(rows[:, 0], allow_fill=True))
        beyond = (rows[:, 0] != NONE) & (km[:, 0] > self._reach.cover_km)
        if not may_be_empty:
            numbers, weights = column.to_numpy(float, na_value=np.nan)[rows[beyond]], inverse_square(km[beyond])
            found = found.astype(float)
            if sort == "angle":
                found[beyond] = mean_angle(numbers, weights * ~calm_rows(self._stations.values, name)[rows[beyond]])
            else:
                found[beyond] = mean_number(numbers, weights)
        given = found.notna().to_numpy()
        self._any_interpolated |= beyond & given
        nearer = km[:, 0] < self._nearest.km
        self._nearest.rows[nearer], self._nearest.km[nearer] = rows[nearer, 0], km[nearer, 0]
        return found, self._named(np.where(beyond, self._interpolated_name, self._name_of_row[rows[:, 0]]), given)

    def summary(self) -> dict[str, Any]:
        """Of the values that have been asked for."""
        (rows, km), reach = self._nearest, self._reach
        any_km, _ = nearest_sites(KDTree(self._stations.points), self._centres, 1, reach.range_km)
        cases = [np.isinf(any_km[self._cell_of_post, 0]), rows == NONE, self._any_interpolated | (km > reach.cover_km)]
        return {
            "geohash": pd.Categorical.from_codes(self._cell_of_post, geohash.names_of(self._cells, reach.precision)),
            "match": pd.Categorical.from_codes(np.select(cases, [3, 2, 1], 0), MATCHES),
            "station": self._named(self._name_of_row[rows], rows != NONE),
            "station_km": np.where(rows != NONE, km.round(1), np.nan),
        }

    def _sources(self, rows: np.ndarray) -> Sources:
        """Neighbouring columns often have the same gaps, and so the same sources."""
        if self._latest is None or not np.array_equal(self._latest[0], rows):
            records = self._stations.records(rows)
            self._latest = rows, records.sources(self._centres, self._cell_of_post, self._seconds, self._reach)
        return self._latest[1]

    def _named(self, codes: np.ndarray, given: np.ndarray) -> pd.Categorical:
        return pd.Categorical.from_codes(np.where(given, codes, NONE), self._names)
