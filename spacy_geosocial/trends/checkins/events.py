"""A frame of check-ins, checked and in order."""

import re
from datetime import timezone

import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.frames import check_columns, times_of

MOST_KINDS = 2000
_HOUR, _DAY = pd.Timedelta(hours=1), pd.Timedelta(days=1)
_PLAIN_DATE = re.compile(r"^\s*\d{4}|[A-Za-z]{3}.*\d{4}")  # the year first, or the month by name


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
    if str(events["time"].dt.tz) == "UTC" and (offset := _usually_ahead(events)):
        if abs(offset) >= _DAY:
            raise GeosocialError(
                "the check-ins' clock is days from their time: it must be the same moment's local time"
            )
        events["time"] = events["time"].dt.tz_convert(timezone(offset))  # results are told on most users' clock
    return events


def clocks_ahead(events: pd.DataFrame) -> pd.Series:
    """Of the clock in the zone of the times."""
    return events["clock"] - events["time"].dt.tz_localize(None)


def _usually_ahead(events: pd.DataFrame) -> pd.Timedelta:
    """Over the last day, in which every city has been awake."""
    last_day = events[events["time"] > events["time"].iloc[-1] - _DAY]
    return clocks_ahead(last_day).dt.round("min").mode()[0]


def users_clocks(events: pd.DataFrame, time: pd.Timestamp) -> pd.Series:
    """Each user's local time then, in order of first appearance. They stay where they last checked in.

    One who was on most users' clock still is, though summer time has begun or ended since.
    """
    ahead, usual = clocks_ahead(events).dt.round("min"), _usually_ahead(events)
    minutes = ahead // pd.Timedelta(minutes=1)
    was_usual = minutes == minutes.set_axis(events["time"]).rolling("7D").median().to_numpy()
    ahead = ahead.mask(was_usual & ((ahead - usual).abs() <= _HOUR), usual)
    return ahead.groupby(pd.factorize(events["user"])[0]).last() + time.tz_localize(None)


def moment_among(events: pd.DataFrame, moment: object) -> pd.Timestamp:
    """In the zone of their times. If it has no zone, it is on most users' clock as that then stood."""
    times = events["time"]
    try:
        stamp = pd.Timestamp(moment)
    except TypeError, ValueError:
        stamp = pd.NaT
    # pandas would guess at 03/04/2024, and put a bare 14:30 on the day of the run.
    if stamp is pd.NaT or (isinstance(moment, str) and not _PLAIN_DATE.search(moment)):
        raise GeosocialError(f"{moment!r} is no time, or no plain one: write it as 2024-03-25T14:30")
    if stamp.tz is None:
        before = events[events["clock"] <= stamp]
        ahead = _usually_ahead(before if len(before) else events[:1])
        return stamp.tz_localize(times.dt.tz, ambiguous=True, nonexistent="shift_forward") - ahead
    if times.dt.tz is None:
        raise GeosocialError(f"{stamp} has a time zone, and the check-ins' times have none")
    return stamp.tz_convert(times.dt.tz)
