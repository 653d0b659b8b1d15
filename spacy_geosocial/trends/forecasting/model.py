"""Gaussian-process regression on log(1 + count). It needs only NumPy and SciPy."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import pdtrik

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.forecasting import chance
from spacy_geosocial.trends.forecasting.candidates import candidates
from spacy_geosocial.trends.forecasting.evidence import Evidence
from spacy_geosocial.trends.forecasting.kernels import CONSTANT, KERNELS
from spacy_geosocial.trends.forecasting.noise import Noise
from spacy_geosocial.trends.forecasting.steps import Steps

FEWEST_VALUES = 8
LONGEST_HISTORY = 25_000  # steps: nearly three years of hours
FIRST_NOISE = Noise(memory=8, odds=1)
ROUNDS, CLIPPINGS = 2, 3
CLIP = 1.25  # spreads; beyond it a value is a burst or an outage, which must not shape the rhythm
OUTLYING = 2.5**2  # variances
YOUNGEST = 48  # steps since a series' birth; before that, it may be a burst
TAILS = (0.1, 0.9)
WIDENING = 1.08  # errors ahead are larger than residuals, even with the model's own doubt
FEW = 2.3  # the rate under which a tenth of Poisson counts are zero
CLEAR = 6  # nats: a kernel with less evidence may help a forecast, but names no pattern
MOST_GROWTH = 10  # times the largest count


class Part(NamedTuple):
    """A kernel that the marginal likelihood chose."""

    kernel: str
    period: float | None  # in steps
    evidence: float  # what it adds to the log marginal likelihood of the others


class Model:
    """Fitted to counts that are NaN where they are not known."""

    def __init__(
        self,
        counts: np.ndarray,
        steps: Steps,
        kernels: Collection[str] = KERNELS,
        periods: Sequence[float] | None = None,
        combine: bool = True,
    ) -> None:
        seen = np.flatnonzero(~np.isnan(counts))
        check_length(len(seen))
        seen = seen[_birth(counts[seen]) :]
        self.origin = int(steps.numbers[seen[0]])  # the first step that it learned from
        counts, steps = counts[seen[0] : seen[-1] + 1], steps.part(seen[0], seen[-1] + 1).since(self.origin)
        known = ~np.isnan(counts)
        # Shares and rates have no smallest step, as counts have.
        self._unit = float(np.nanmax(counts)) / 1000 if (counts[known] % 1).any() else 1.0
        logs = np.log1p(counts / self._unit)
        self._centre, self._ceiling = float(np.nanmean(logs)), float(np.nanmax(logs) + np.log(MOST_GROWTH))
        evidence = Evidence(candidates(logs, steps, kernels, periods), steps, known, FIRST_NOISE)
        clipped = self._fit(evidence, logs, combine)
        fitted = evidence.fitted() + self._centre
        self._posterior = evidence.posterior()
        self._flurries = evidence.noise.flurries(np.nan_to_num(clipped - fitted)[:, None], known)[0][:, 0]
        self._noise = evidence.noise
        self._measure_errors(fitted[known], (logs - fitted)[known])
        self.parts = _parts(evidence)

    def predict(self, steps: Steps) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The expected counts, and the ends of an 80% interval."""
        steps = steps.since(self.origin)
        rhythm, doubt = self._posterior.at(steps)
        ahead = steps.numbers - (len(self._flurries) - 1)
        kept = np.where(ahead > 0, np.exp(-ahead.clip(0) / self._noise.memory), 0)
        logs = (rhythm + self._centre + kept * self._flurries[-1]).clip(0, self._ceiling)
        spread = WIDENING * self._spread(logs) * np.sqrt(1 + doubt - self._noise.foreseen * kept**2)
        expected = np.expm1(logs + self._by_chance * chance.shortfall(logs) * (logs > 1e-6))
        low, high = (np.expm1((logs + tail * spread).clip(0, self._ceiling)) for tail in self._tails)
        if self._by_chance > 0.5:
            # Such counts are 0, 1 or 2, which a smooth interval would miss.
            few = (expected > 1e-6) & (expected < FEW)
            low[few], high[few] = 0, np.maximum(high[few], np.ceil(pdtrik(TAILS[1], expected[few])))
        ends = (expected, np.minimum(low, expected), np.maximum(high, expected))
        expected, low, high = (np.round(end, 6) * self._unit for end in ends)
        return expected, low, high

    def doubt(self, steps: Steps) -> np.ndarray:
        """The variance of the forecast itself, over that of the noise."""
        return self._posterior.at(steps.since(self.origin))[1]

    def _fit(self, evidence: Evidence, logs: np.ndarray, combine: bool) -> np.ndarray:
        """Chooses kernels and noise in turn, and returns the values with their bursts clipped."""
        evidence.observe(logs - self._centre)
        for number in range(ROUNDS):
            if number:
                evidence.choose_noise()
            evidence.choose_kernels(combine)
            for _ in range(CLIPPINGS):
                fitted = evidence.fitted() + self._centre
                reach, (least, most) = CLIP * _spread_of(logs - fitted), chance.usual_range(fitted)
                clipped = logs.clip(np.minimum(fitted - reach, least), np.maximum(fitted + reach, most))
                evidence.observe(clipped - self._centre)
        return clipped

    def _measure_errors(self, fitted: np.ndarray, residuals: np.ndarray) -> None:
        """Errors are chance's, which shrink as counts grow, and the rest, which do not."""
        poisson = chance.variance(fitted)
        # A scheduled feed is more regular than chance.
        self._by_chance = min(1.0, float(np.mean(residuals**2) / poisson.mean()))
        self._beyond_chance = _spread_of(residuals) ** 2 + poisson.mean()
        for _ in range(CLIPPINGS):
            # The largest counts, in which chance has the least part, tell the most.
            variances = self._spread(fitted) ** 2
            excess = np.average(np.minimum(residuals**2, OUTLYING * variances) - poisson, weights=variances**-2)
            self._beyond_chance = max(excess, 0.02 * poisson.mean())
        self._tails = np.quantile(residuals / self._spread(fitted), TAILS)

    def _spread(self, logs: np.ndarray) -> np.ndarray:
        return np.sqrt(self._beyond_chance + chance.variance(logs))


def check_length(values: int) -> None:
    if values < FEWEST_VALUES:
        raise GeosocialError(
            f"the series is too short to forecast: it needs {FEWEST_VALUES} values, and has {values}; "
            "give a longer one, or count it in shorter periods"
        )


def _birth(counts: np.ndarray) -> int:
    """The zeros before a new hashtag say nothing of its rhythm. They outlast its later silences many times."""
    posted = np.flatnonzero(counts)
    if not len(posted) or len(counts) - posted[0] < YOUNGEST:
        return 0
    return int(posted[0]) if posted[0] > 4 * np.diff(posted, append=len(counts)).max() else 0


def _spread_of(residuals: np.ndarray) -> float:
    """A standard deviation that bursts do not inflate."""
    residuals = residuals[~np.isnan(residuals)]
    return 1.4826 * float(np.median(np.abs(residuals - np.median(residuals))))


def _parts(evidence: Evidence) -> list[Part]:
    """The first names the pattern."""
    chosen = zip(evidence.kernels, evidence.gains, strict=True)
    parts = [Part(kernel.name, kernel.period, round(float(gain), 1)) for kernel, gain in chosen if gain]
    parts.sort(key=lambda part: -part.evidence)
    return parts if parts and parts[0].evidence >= CLEAR else [Part(CONSTANT, None, 0.0), *parts]
