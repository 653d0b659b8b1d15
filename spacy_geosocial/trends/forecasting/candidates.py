"""The kernels that a series is given to choose from."""

from collections.abc import Collection, Sequence

import numpy as np

from spacy_geosocial.trends.forecasting import cycles, kernels
from spacy_geosocial.trends.forecasting.kernels import Kernel
from spacy_geosocial.trends.forecasting.steps import DAY, Steps

HARMONICS = 12
SHORTEST_SWING = 3  # in steps, and in days for a series that has a daily rhythm
SETTLED = 27  # days


def candidates(
    values: np.ndarray, steps: Steps, names: Collection[str], periods: Sequence[float] | None
) -> list[Kernel]:
    """In the order in which they are tried: of two that explain the same, the earlier stays."""
    history, day = len(values), DAY / steps.seconds if steps.seconds else np.nan
    if periods is None:
        calendar = cycles.calendar_cycles(steps)
        tried = [*cycles.other_cycles(values, steps, calendar), *calendar]
    else:
        tried = [cycles.cycle_of(period, steps) for period in periods]
    tried.sort()
    daily = next((cycle for cycle in tried if np.isclose(cycle.period, day)), None)
    beside_daily = values - cycles.usual_at(values, steps, daily) if daily else values
    found = [kernels.constant()]
    for cycle in tried:
        slots, peak = cycles.peak_of(beside_daily if cycle.period > day else values, steps, cycle)
        if len(peak):
            found.append(kernels.periodic_spikes(cycle, slots, peak))
    for cycle in tried:
        found.append(kernels.periodic(cycle, HARMONICS))
        if cycle is daily and history >= 7 * day and (periods is None or np.isclose(periods, 7 * day).any()):
            found.append(kernels.weekends(day, cycles.dawn_of(values, steps, day)))
    found.append(kernels.linear(history, _growth(values)))
    # A few days do not show a level to return to: a crisis fades from one day to the next.
    age = min(1, history / (SETTLED * day)) if daily else 1
    shortest = SHORTEST_SWING * (day * max(age, 1 / 6) if daily else 1)
    found.append(kernels.squared_exponential(history, shortest, kernels.SMOOTH_PRICE * age**2))
    return [kernel for kernel in found if kernel.name in names or kernel.name == kernels.CONSTANT]


def _growth(values: np.ndarray) -> float:
    """Of a straight line through the counts, from the first step to the last. Chance moves large counts the most."""
    known = np.flatnonzero(~np.isnan(values))
    counts, way = np.exp(values[known]), known / len(values)
    line = np.ones(len(known))
    for _ in range(2):
        slope, start = np.polyfit(way, counts, 1, w=line**-0.5)
        line = np.maximum(start + slope * way, counts.min())
    return float(line[-1] / line[0])
