from typing import NamedTuple

import numpy as np

HOUR, DAY, WEEK = 3600, 86400, 7 * 86400
YEAR = 365.2425 * DAY
FIRST_MONDAY = 4 * DAY  # in Unix time


class Steps(NamedTuple):
    """Evenly spaced moments. Rhythms keep to the local clock, which summer time moves; all else keeps to the count."""

    numbers: np.ndarray  # 0 is the history's first
    clock: np.ndarray  # local time, in steps since a Monday's midnight
    seconds: float | None  # in a step, if the series has dates

    @classmethod
    def of_local(cls, local_seconds: np.ndarray, seconds: float) -> Steps:
        """From Unix times as the local clock shows them, one for every step."""
        return cls(np.arange(len(local_seconds)), (local_seconds - FIRST_MONDAY) / seconds, seconds)

    def part(self, start: int | None, stop: int | None = None) -> Steps:
        return Steps(self.numbers[start:stop], self.clock[start:stop], self.seconds)

    def since(self, origin: int) -> Steps:
        return self._replace(numbers=self.numbers - origin)
