"""The check-ins at each kind of venue, counted and forecast."""

from collections.abc import Collection
from datetime import UTC

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.records import listed
from spacy_geosocial.trends.checkins.events import clocks_ahead, in_order
from spacy_geosocial.trends.forecasting import forecast
from spacy_geosocial.trends.forecasting.grid import steps_of
from spacy_geosocial.trends.outages import collected
from spacy_geosocial.trends.periods import Periods

MOST_CELLS = 50_000_000


def count_checkins(checkins: pd.DataFrame, per: str = "hour") -> pd.DataFrame:
    """A row for each period and a column for each kind, the busiest first.

    A period is NaN if the check-ins cover only a part of it, or if collection had plainly stopped.
    """
    events = in_order(checkins, with_users=False)
    times, zone = pd.DatetimeIndex(events["time"]), events["time"].dt.tz
    periods, are_dates = Periods(per, zone or UTC), events["clock"].dt.normalize().equals(events["clock"])
    if are_dates and per == "hour":
        raise GeosocialError("the check-ins have dates and no times of day: count them per day")
    first, last = periods.numbers(times[[0, -1]])
    index = periods.span(first, last)
    kind, kinds = pd.factorize(events["kind"])
    if len(index) * len(kinds) > MOST_CELLS:
        raise GeosocialError(
            f"{len(index):,} {per}s of {len(kinds):,} kinds are over the limit of {MOST_CELLS:,} counts"
        )
    # Lunch is at noon in every city, so each check-in counts at its own clock's time.
    rows = periods.numbers(times + pd.TimedeltaIndex(clocks_ahead(events))) - first
    cells = (rows * len(kinds) + kind)[(rows >= 0) & (rows < len(index))]
    table = np.bincount(cells, minlength=len(index) * len(kinds)).reshape(len(index), -1)
    counts = pd.DataFrame(table, index if zone else index.tz_localize(None), kinds, float)
    counts[~collected(table.sum(axis=1), steps_of(index))] = np.nan
    if not (are_dates and per == "day"):
        counts.iloc[[0, -1]] = np.nan
    return counts[events["kind"].value_counts().loc[lambda totals: totals > 0].index].rename_axis(columns="kind")


def forecast_checkins(
    checkins: pd.DataFrame, steps: int = 24, per: str = "hour", kinds: Collection[str] = ()
) -> pd.DataFrame:
    """`kind`, `expected`, `low`, `high` and `pattern` for the `steps` periods after that of the last check-in.

    `checkins` has `time` and `kind`.
    """
    return forecast_counts(count_checkins(checkins, per), steps, kinds)


def forecast_counts(counts: pd.DataFrame, steps: int, kinds: Collection[str] = ()) -> pd.DataFrame:
    known = {str(kind).casefold(): kind for kind in counts} | {kind: kind for kind in counts}
    chosen = {name: known.get(name, known.get(str(name).casefold())) for name in kinds}
    if unknown := [name for name, kind in chosen.items() if kind is None]:
        raise GeosocialError(f"no check-in is of the kind {unknown[0]!r}: they are {listed(list(map(str, counts)))}")
    tables = []
    for kind in dict.fromkeys(chosen.values() or counts):
        table = forecast(counts[kind], steps)
        tables.append(table.assign(kind=kind, pattern=table.attrs["pattern"]))
    return pd.concat(tables)[["kind", "expected", "low", "high", "pattern"]]
