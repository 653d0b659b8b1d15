"""What was known just before a check-in. Nothing later can be reached from a moment."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

_A_MONDAY = pd.Timestamp("2001-01-01")
_HOUR = pd.Timedelta(hours=1)
_CELLS_AT_ONCE = 250_000


class Moments(NamedTuple):
    """Times at which users are about to check in."""

    user: np.ndarray
    hour: np.ndarray  # since the first check-in of all
    hour_of_week: np.ndarray  # by the local clock, from Monday
    is_weekend: np.ndarray
    known: np.ndarray  # how many check-ins, by anyone, came before
    own: np.ndarray  # how many of those are the user's
    previous: np.ndarray  # the kind of the user's last venue, or the number of kinds if there is none
    second_previous: np.ndarray
    pause: np.ndarray  # the hours since that check-in

    def at(self, positions: np.ndarray) -> Moments:
        return Moments(*(field[positions] for field in self))


class History:
    """Of check-ins in order of time. `kind[n]` is what followed the nth of `moments`."""

    def __init__(self, events: pd.DataFrame) -> None:
        user, self.users = pd.factorize(events["user"])
        self.kind, self.kinds = pd.factorize(events["kind"])
        self._start = events["time"].iloc[0]
        self._hour = ((events["time"] - self._start) / _HOUR).to_numpy()
        self._by_user = np.argsort(user, kind="stable")
        self._totals = np.bincount(user)
        self._firsts = np.cumsum(self._totals) - self._totals
        own = events.groupby(user).cumcount().to_numpy()
        self.moments = self._moments(user, self._hour, events["clock"], np.arange(len(user)), own)

    def after_all(self, time: pd.Timestamp, clocks: pd.Series) -> Moments:
        """A moment for each user, whose local time is in `clocks`."""
        count = len(self.users)
        hour, known = np.full(count, (time - self._start) / _HOUR), np.full(count, len(self.kind))
        return self._moments(np.arange(count), hour, clocks, known, self._totals)

    def earlier(self, user: np.ndarray, own: np.ndarray, steps: np.ndarray | int) -> np.ndarray:
        """The positions of the check-ins that lie so many steps back in those users' own histories."""
        return self._by_user[self._firsts[user] + np.maximum(own - steps, 0)]

    def in_parts(self, moments: Moments, cells_each: int = 0) -> Iterator[Moments]:
        """Few enough at a time for a table of moments by kinds to stay small."""
        positions, size = np.arange(len(moments.user)), max(1, _CELLS_AT_ONCE // max(len(self.kinds), cells_each))
        return (moments.at(positions[start : start + size]) for start in positions[::size])

    def _moments(
        self, user: np.ndarray, hour: np.ndarray, clocks: pd.Series, known: np.ndarray, own: np.ndarray
    ) -> Moments:
        previous, second_previous = (
            np.where(own >= steps, self.kind[self.earlier(user, own, steps)], len(self.kinds)) for steps in (1, 2)
        )
        pause = np.where(own > 0, hour - self._hour[self.earlier(user, own, 1)], 1e6)
        hour_of_week = ((clocks - _A_MONDAY) / _HOUR).to_numpy() % 168
        return Moments(user, hour, hour_of_week, hour_of_week >= 5 * 24, known, own, previous, second_previous, pause)
