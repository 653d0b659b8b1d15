"""Looking in a series for periods and peaks that are worth putting to the marginal likelihood.

Values are NaN where they are not known.
"""

import numpy as np
from scipy.ndimage import median_filter

from spacy_geosocial.trends.forecasting.kernels import Cycle, slots_of
from spacy_geosocial.trends.forecasting.steps import DAY, WEEK, YEAR, Steps

FEWEST_CYCLES = 2  # of a calendar's period; one more of any other
PADDING, BACKGROUND = 16, 31  # the periodogram's points for each frequency, and the frequencies around a line
MOST_SLOTS = 336
LEAST_RISE = 2.2  # in 1 + count: from none to one is no spike
WIDEST_PEAK, LOWEST_PEAK = 0.2, 5  # its share of the period, and its height in spreads of the rest


def calendar_cycles(steps: Steps) -> list[Cycle]:
    """The day, the week and the year, where the history has seen them repeat."""
    periods = [round(length / steps.seconds, 6) for length in (DAY, WEEK, YEAR)] if steps.seconds else []
    return [Cycle(period) for period in periods if 2 <= period <= len(steps.numbers) / FEWEST_CYCLES]


def cycle_of(period: float, steps: Steps, price: float = 0) -> Cycle:
    day = DAY / steps.seconds if steps.seconds else np.nan
    ratio = max(day / period, period / day)
    cycle = Cycle(period, by_clock=bool(abs(ratio - np.round(ratio)) < 1e-6))
    return cycle._replace(price=cycle.price + price)


def other_cycles(values: np.ndarray, steps: Steps, calendar: list[Cycle]) -> list[Cycle]:
    """The strongest period, and the strongest beside the calendar's shortest. Either pays for the search."""
    found = [_strongest_period(values)]
    if calendar:
        found.append(_strongest_period(values - usual_at(values, steps, calendar[0])))
    periods = [cycle.period for cycle in calendar]
    for period in filter(None, found):
        if all(abs(1 / period - 1 / other) * len(values) > 0.75 for other in periods):
            periods.append(period)
    return [cycle_of(period, steps, np.log(len(values))) for period in periods[len(calendar) :]]


def usual_at(values: np.ndarray, steps: Steps, cycle: Cycle) -> np.ndarray:
    """For each step, the median at its phase."""
    slots = slots_of(cycle, _slot_count(cycle), steps)
    return _quantile_by_slot(values, slots, _slot_count(cycle), 0.5)[slots]


def dawn_of(values: np.ndarray, steps: Steps, day: float) -> float:
    """When one day turns into the next for those who post: the quietest time, whatever zone the clock is of."""
    known = ~np.isnan(values)
    hours = slots_of(Cycle(day), 24, steps)[known]
    sums = np.bincount(hours, values[known] - values[known].mean(), 24)
    quietest = int(sum(np.roll(sums, shift) for shift in range(-2, 3)).argmin())  # type: ignore[union-attr]
    return ((quietest + 9) % 24 - 9) * day / 24


def peak_of(values: np.ndarray, steps: Steps, cycle: Cycle) -> tuple[int, np.ndarray]:
    """The period's number of slots, and the few that are far above the rest in most cycles, so no burst is one."""
    count = _slot_count(cycle)
    heights = _quantile_by_slot(values, slots_of(cycle, count, steps), count, 0.3)
    heights -= np.nanmedian(heights)
    peak = np.flatnonzero(heights > max(LOWEST_PEAK * 1.48 * np.nanmedian(np.abs(heights)), np.log(LEAST_RISE)))
    return count, peak if len(peak) <= max(1, WIDEST_PEAK * count) else peak[:0]


def _slot_count(cycle: Cycle) -> int:
    return int(min(cycle.period, MOST_SLOTS))


def _quantile_by_slot(values: np.ndarray, slots: np.ndarray, count: int, share: float) -> np.ndarray:
    """NaN for a slot that was seen less than twice."""
    sizes, known = np.bincount(slots, minlength=count), np.bincount(slots[~np.isnan(values)], minlength=count)
    rows = np.cumsum(sizes) - sizes + (share * (known - 1)).astype(int)
    return np.where(known > 1, values[np.lexsort((values, slots))].take(rows, mode="clip"), np.nan)


def _strongest_period(values: np.ndarray) -> float | None:
    """That of the periodogram's highest line, among those that chance would not raise above their surroundings."""
    size = len(values)
    if np.isfinite(values).sum() < 16:
        return None
    centred = np.nan_to_num(values - np.nanmean(values))
    power = np.abs(np.fft.rfft(centred, PADDING * size)) ** 2
    around = np.repeat(median_filter(power[::PADDING], BACKGROUND, mode="mirror"), PADDING)[: len(power)]
    lines = np.where(power > 2 * (np.log(size) + 4) * around, power, 0)
    lowest = (FEWEST_CYCLES + 1) * PADDING
    best = lowest + int(lines[lowest:].argmax())
    # A trend's power falls away from zero too steeply for its surroundings to show.
    if not lines[best] or (best < BACKGROUND * PADDING / 2 and power[best] < power[: best - PADDING].max() / 2):
        return None
    # A narrow peak has lines of one height at all its harmonics, and the first has its period.
    strong = power > power[best] / 5
    orders = [k for k in range(1, best // lowest + 1) if strong[np.rint(best / k * np.arange(1, k)).astype(int)].all()]
    period = orders[-1] * PADDING * size / best
    whole = round(period)
    return float(whole if abs(1 / whole - 1 / period) * size < 0.15 else period)
