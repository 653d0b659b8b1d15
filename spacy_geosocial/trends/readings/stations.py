"""A frame of readings, as the join needs it."""

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.place import unit_vectors
from spacy_geosocial.trends.frames import check_columns, zoned_times
from spacy_geosocial.trends.readings import geohash
from spacy_geosocial.trends.readings.records import Records

KEYS = ("station", "time", "lat", "lon")
MOST_CLASHES = 0.2  # beyond this share, rows that differ at one station and time are no corrections
LEAST_DATES = 3  # posts at midnight, with none at another time, that are no chance
USUAL_SHARE = 0.5  # a value that fewer hours have is written only when there is something to tell


def degrees_of(frame: pd.DataFrame, what: str) -> tuple[np.ndarray, np.ndarray]:
    try:
        lat, lon = (frame[name].to_numpy(float, na_value=np.nan) for name in ("lat", "lon"))
    except (TypeError, ValueError) as error:
        raise GeosocialError(f"the lat and lon of the {what} must be numbers: {error}") from error
    if len(off := np.flatnonzero((np.abs(lat) > 90) | (lon < -180) | (lon > 360))):
        point = f"latitude {lat[off[0]]:g}, longitude {lon[off[0]]:g}"
        raise GeosocialError(f"one of the {what} is at {point}, which is not on Earth: are the two swapped?")
    return lat, lon


def are_daily(clock: pd.DatetimeIndex) -> bool:
    """Not quite all need be midnights, for where the clocks go forward at that hour."""
    return bool((clock == clock.normalize()).sum() > 0.8 * len(clock))


class Stations:
    """A site is a station at one position, so a station that has moved has several."""

    def __init__(self, readings: pd.DataFrame) -> None:
        check_columns(readings, KEYS[1:], "readings")
        times, (lat, lon) = zoned_times(readings["time"], "readings"), degrees_of(readings, "readings")
        usable = ~(times.isna() | np.isnan(lat + lon))
        if not usable.any():
            raise GeosocialError("no reading has a time, a latitude and a longitude")
        readings, times, lat, lon = readings[usable].reset_index(drop=True), times[usable], lat[usable], lon[usable]
        self.values = readings.drop(columns=list(KEYS), errors="ignore").replace([np.inf, -np.inf], np.nan)
        names = readings["station"] if "station" in readings else geohash.names_of(geohash.cells_of(lat, lon, 7), 7)
        places = pd.DataFrame({"station": names, "lat": lat, "lon": lon})
        self.site_of_row = places.groupby(list(places), sort=False, dropna=False, observed=True).ngroup().to_numpy()
        self.sites = places.iloc[np.unique(self.site_of_row, return_index=True)[1]].astype({"station": str})
        self.points = unit_vectors(self.sites["lat"].to_numpy(), self.sites["lon"].to_numpy())
        self.zone, self.is_daily = times.tz, are_daily(times.tz_localize(None))
        self._seconds = self.seconds_of(times)
        self._check_clashes()

    def moments_of(self, times: pd.DatetimeIndex) -> pd.DatetimeIndex:
        """Of posts. A bare date is read as a midnight, which in the stations' zone may lie in the day before."""
        clock = times.tz_localize(None)
        if len(clock) < LEAST_DATES or not (clock == clock.normalize()).all():
            return times
        if not self.is_daily:
            raise GeosocialError("the posts have dates and no times of day, so they need daily readings")
        return (clock + pd.Timedelta(hours=12)).tz_localize(self.zone)

    def seconds_of(self, times: pd.DatetimeIndex) -> np.ndarray:
        """Daily readings hold for a day of their own zone's calendar, however long that day is."""
        if self.is_daily:
            times = times.tz_convert(self.zone).tz_localize(None).normalize()
        return times.to_numpy("datetime64[s]").astype(np.int64)

    def rows_of(self, name: str, is_label: bool) -> tuple[np.ndarray, bool]:
        """The rows that speak for a value, and whether some of those are empty.

        An empty temperature is a gap, which another reading can fill. An empty gust means that there was none.
        """
        filled = self.values[name].notna().to_numpy()
        reporting = np.isin(self.site_of_row, self.site_of_row[filled])
        hours = (self.site_of_row << 32) + self._seconds // 3600
        filled_hours = pd.unique(hours[filled])
        if is_label or len(filled_hours) < USUAL_SHARE * len(pd.unique(hours[reporting])):
            return np.flatnonzero(filled | (reporting & ~np.isin(hours, filled_hours))), True
        return np.flatnonzero(filled), False

    def records(self, rows: np.ndarray) -> Records:
        return Records(rows, self.site_of_row, self._seconds, self.points)

    def _check_clashes(self) -> None:
        moments = pd.DataFrame({"site": self.site_of_row, "second": self._seconds})
        repeated = moments.duplicated(keep=False)
        groups = self.values[repeated].groupby([moments["site"][repeated], moments["second"][repeated]])
        clashes = (groups.nunique() > 1).any(axis=1)
        if clashes.sum() > max(1, MOST_CLASHES * (~moments.duplicated()).sum()):
            station = self.sites["station"].iloc[clashes.idxmax()[0]]
            raise GeosocialError(
                f"station {station!r} has different readings for one time, as in {clashes.sum():,} cases: "
                "each station and time needs one row, and the times need their hour"
            )
