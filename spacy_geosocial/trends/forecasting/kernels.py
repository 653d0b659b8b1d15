"""The kernels, each as basis functions and the variances of their weights: k(s, t) = Σ vᵢ φᵢ(s) φᵢ(t)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import ive

from spacy_geosocial.trends.forecasting.steps import Steps

CONSTANT, LINEAR, SMOOTH = "constant", "linear", "squared_exponential"
PERIODIC, SPIKES = "periodic", "periodic_spikes"
KERNELS = (CONSTANT, LINEAR, SMOOTH, PERIODIC, SPIKES)

SHARPNESS = np.array([0.5, 2, 8, 32, 128])  # 1 / length², in the periodic kernel
WEEKEND_HARMONICS = 4
TREND_LASTS = 0.5  # of the history's length; then it levels off, since a trend in logarithms would explode
MOST_LENGTHS = 30  # of the squared exponential's length scale in the history
# In nats. Rhythms mostly go on and trends mostly do not, so a trend needs more evidence.
RHYTHM_PRICE, SMOOTH_PRICE, LINEAR_PRICE = 2, 5, 7


class Kernel(NamedTuple):
    name: str
    period: float | None  # in steps
    basis: Callable[[Steps], np.ndarray]  # a row for each step
    spectra: np.ndarray  # the weights' relative variances: a row for each length scale to choose from
    price: float  # what it must add to the log marginal likelihood
    drift: Callable[[Steps], np.ndarray] | None = None  # times the weights' variances, a doubt that the basis lacks


class Cycle(NamedTuple):
    period: float  # in steps
    by_clock: bool = True
    price: float = RHYTHM_PRICE  # more for a period that was searched for

    def phases(self, steps: Steps) -> np.ndarray:
        """In steps since the cycle began."""
        return (steps.clock if self.by_clock else steps.numbers) % self.period


def constant() -> Kernel:
    return Kernel(CONSTANT, None, _level, np.ones((1, 1)), 0)


def linear(history: int, growth: float) -> Kernel:
    """Straight in the logarithms, or in the counts, whose line ends at `growth` times its start."""
    return Kernel(LINEAR, None, partial(_ramps, history, growth), np.eye(2), LINEAR_PRICE)


def squared_exponential(history: int, shortest: float, price: float = SMOOTH_PRICE) -> Kernel:
    """As sines over an interval twice as wide as the history, as Solin and Särkkä have it.

    Ahead it keeps its last level and grows doubtful. Drawn back to the mean, it would revive a hashtag that has died.
    """
    longest = history / 4
    lengths = np.geomspace(min(max(shortest, history / MOST_LENGTHS), longest), longest, 4)
    lowest = np.pi / (2 * history)
    frequencies = np.arange(lowest, 3 / lengths[0], lowest)
    spectra = np.exp(-0.5 * np.outer(lengths, frequencies) ** 2)
    basis, drift = partial(_sines, history, frequencies), partial(_drift, history, frequencies)
    return Kernel(SMOOTH, None, basis, spectra, price, drift)


def periodic(cycle: Cycle, harmonics: int) -> Kernel:
    """exp(-2 sin²(π (s - t) / period) / length²), as its Fourier series."""
    orders = np.arange(1, min(harmonics, cycle.period // 2) + 1)
    spectra = np.tile(ive(orders, SHARPNESS[:, None]), 2)
    return Kernel(PERIODIC, cycle.period, partial(_waves, cycle, orders), spectra, cycle.price)


def weekends(day: float, dawn: float) -> Kernel:
    """The daily periodic kernel within weekdays and within weekends, and zero between them. Days begin at `dawn`."""
    daily = periodic(Cycle(day), WEEKEND_HARMONICS)
    spectra = np.tile(np.column_stack([ive(0, SHARPNESS) / 2, daily.spectra])[:3], 2)
    return Kernel(PERIODIC, 7 * day, partial(_by_kind_of_day, daily, day, dawn), spectra, RHYTHM_PRICE)


def periodic_spikes(cycle: Cycle, slots: int, peak: np.ndarray) -> Kernel:
    """Zero but in the `peak`, which is some of the period's `slots`. These rise together, and each in its own way."""
    spectra = np.array([[1] + [own] * len(peak) for own in (1e-3, 0.1)])
    places = max(1, np.isin((peak + 1) % slots, peak, invert=True).sum())  # each was picked from all the slots
    price = cycle.price + (places + 1) * np.log(slots)
    return Kernel(SPIKES, cycle.period, partial(_peak, cycle, slots, peak), spectra, price)


def slots_of(cycle: Cycle, slots: int, steps: Steps) -> np.ndarray:
    return (cycle.phases(steps) * slots / cycle.period + 1e-6).astype(int) % slots


def _level(steps: Steps) -> np.ndarray:
    return np.ones((len(steps.numbers), 1))


def _ramps(history: int, growth: float, steps: Steps) -> np.ndarray:
    way = np.clip(steps.numbers / history, 0, 1 + TREND_LASTS)
    line = np.maximum(1 + (growth - 1) * way, min(1, growth) / 2)
    return np.column_stack([way, np.log(line) / np.log(growth) if abs(growth - 1) > 1e-6 else way]) - 0.5


def _sines(history: int, frequencies: np.ndarray, steps: Steps) -> np.ndarray:
    return np.sin(np.outer(steps.numbers.clip(0, history - 1) + history / 2, frequencies))


def _drift(history: int, frequencies: np.ndarray, steps: Steps) -> np.ndarray:
    return 1 - np.cos(np.outer((steps.numbers - history + 1).clip(0, history / 2), frequencies))


def _waves(cycle: Cycle, orders: np.ndarray, steps: Steps) -> np.ndarray:
    phases, rows = np.unique(cycle.phases(steps), return_inverse=True)
    angles = np.outer(2 * np.pi * phases / cycle.period, orders)
    return np.hstack([np.cos(angles), np.sin(angles)])[rows]


def _by_kind_of_day(daily: Kernel, day: float, dawn: float, steps: Steps) -> np.ndarray:
    shapes = np.hstack([_level(steps), daily.basis(steps)])
    is_weekend = ((steps.clock - dawn) // day % 7 >= 5)[:, None]
    return np.hstack([shapes * is_weekend, shapes * ~is_weekend])


def _peak(cycle: Cycle, slots: int, peak: np.ndarray, steps: Steps) -> np.ndarray:
    own = slots_of(cycle, slots, steps)[:, None] == peak
    return np.column_stack([own.any(axis=1), own]).astype(float)
