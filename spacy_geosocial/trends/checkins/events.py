"""A frame of check-ins, checked and in order."""

from datetime import timezone

import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.frames import check_columns, times_of

MOST_KINDS = 2000
_LATEST = 100


def in_order(checkins: pd.DataFrame, with_users: bool) -> pd.DataFrame:
    """The whole rows, by time, with `clock`: the local time that habits follow. It is that of `time` unless given."""
    needed = ["time", "kind", *["user"] * with_users]
    check_columns(checkins, needed, "check-ins")
    clock = times_of(checkins.get("clock", checkins["time"]), "check-ins").tz_localize(None)
    events = checkins[needed].assign(time=times_of(checkins["time"], "check-ins"), clock=clock).dropna()
    if events.empty:
        raise GeosocialError(f"no check-in has all of: {', '.join(needed)}")
    if (kinds := events["kind"].nunique()) > MOST_KINDS:
        raise GeosocialError(
            f"there are {kinds:,} kinds of venue, and the limit is {MOST_KINDS:,}: give the category, not the venue"
        )
    if events["time"].is_monotonic_decreasing:  # so that of two at one time, the later is still the later
        events = events[::-1]
    events = events.sort_values("time", kind="stable", ignore_index=True)
    if str(events["time"].dt.tz) == "UTC" and (offset := clocks_ahead(events)[-_LATEST:].mode()[0].round("min")):
        if abs(offset) >= pd.Timedelta(days=1):
            raise GeosocialError(
                "the check-ins' clock is days from their time: it must be the same moment's local time"
            )
        events["time"] = events["time"].dt.tz_convert(timezone(offset))  # results are told on most users' clock
    return events


def clocks_ahead(events: pd.DataFrame) -> pd.Series:
    """Of the clock in the zone of the times."""
    return events["clock"] - events["time"].dt.tz_localize(None)


def moment_among(times: pd.Series, moment: object) -> pd.Timestamp:
    """In the zone of `times`, which it is taken to be in if it has none."""
    try:
        stamp = pd.Timestamp(moment)
    except (TypeError, ValueError) as error:
        raise GeosocialError(f"{moment!r} is no time: write it as 2024-03-25T14:30") from error
    if stamp.tz is None:
        return stamp.tz_localize(times.dt.tz, ambiguous=True, nonexistent="shift_forward")
    if times.dt.tz is None:
        raise GeosocialError(f"{stamp} has a time zone, and the check-ins' times have none")
    return stamp.tz_convert(times.dt.tz)
