"""The model on a pandas series."""

from collections.abc import Collection, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.forecasting.grid import Grid
from spacy_geosocial.trends.forecasting.kernels import KERNELS
from spacy_geosocial.trends.forecasting.model import LONGEST_HISTORY, Model, check_length
from spacy_geosocial.trends.forecasting.naming import length_text

MOST_AHEAD = 100_000


class Fitted:
    def __init__(
        self, series: Any, kernels: Collection[str] | None, periods: Sequence[Any] | None, combine: bool
    ) -> None:
        counts = checked_counts(series)
        check_length(counts.count())
        self._grid = grid = Grid(counts.index)
        counts = grid.by_step(counts)
        self._last = int(counts.index[-1])
        span = np.arange(max(0, self._last + 1 - LONGEST_HISTORY), self._last + 1)
        values = counts.reindex(span).to_numpy()
        lengths = None if periods is None else list(map(self._steps_in, [periods] if np.isscalar(periods) else periods))
        self._model = Model(values, grid.steps(span), _kernel_names(kernels), lengths, combine)

    @property
    def parts(self) -> list[dict[str, Any]]:
        """The chosen kernels, of which the first names the pattern. A period is in steps, and in words."""
        return [
            part._asdict() | {"every": part.period and length_text(part.period, self._grid.seconds)}
            for part in self._model.parts
        ]

    @property
    def pattern(self) -> str:
        first = self.parts[0]
        return first["kernel"].replace("_", " ") + (f", every {first['every']}" if first["every"] else "")

    def ahead(self, steps: int) -> pd.DataFrame:
        if not isinstance(steps, Integral) or not 1 <= steps <= MOST_AHEAD:
            raise GeosocialError(f"the steps to forecast are a whole number from 1 to {MOST_AHEAD:,}, not {steps!r}")
        return self.at(self._grid.index(self._last + np.arange(1, steps + 1)))

    def at(self, index: pd.Index) -> pd.DataFrame:
        expected, low, high = self._model.predict(self._grid.steps(self._grid.numbers(index)))
        table = pd.DataFrame({"expected": expected, "low": low, "high": high}, index)
        table.attrs = {"pattern": self.pattern, "kernels": self.parts}
        return table

    def _steps_in(self, period: Any) -> float:
        try:
            is_steps = isinstance(period, Real)
            steps = float(period if is_steps else pd.Timedelta(period).total_seconds() / self._grid.seconds)
        except ValueError, TypeError:
            raise GeosocialError(
                f"{period!r} is no period of this series: give a length such as 12h, or steps"
            ) from None
        if not 2 <= steps <= (self._last + 1) / 2:
            raise GeosocialError(f"a period is from 2 steps to half the series; {period!r} is {steps:g} steps")
        return steps


def checked_counts(series: Any) -> pd.Series:
    """Sorted, as floats, and by times or whole numbers."""
    if isinstance(series, pd.DataFrame):
        if series.shape[1] != 1:
            raise GeosocialError(f"a forecast is of one series, not of {series.shape[1]} columns")
        series = series.iloc[:, 0]
    try:
        counts = pd.Series(series).astype(float)
    except (ValueError, TypeError) as error:
        raise GeosocialError(f"the series must hold numbers: {error}") from None
    index = counts.index
    if isinstance(index, pd.PeriodIndex):
        index = index.to_timestamp()
    elif index.inferred_type in ("date", "datetime"):
        index = pd.to_datetime(index, utc=getattr(index[0], "tzinfo", None) is not None)
    if len(index) and (index.hasnans or not (isinstance(index, pd.DatetimeIndex) or index.inferred_type == "integer")):
        raise GeosocialError(
            "every value of the series needs a time or a whole number in the index: see pd.to_datetime"
        )
    if len(wrong := counts[(counts < 0) | np.isinf(counts)]):
        raise GeosocialError(f"a forecast is of counts, but the series has {wrong.iloc[0]:g} at {wrong.index[0]}")
    return counts.set_axis(index).sort_index(kind="stable")


def _kernel_names(kernels: Collection[str] | None) -> Collection[str]:
    names = KERNELS if kernels is None else [kernels] if isinstance(kernels, str) else kernels
    if unknown := sorted(set(names) - set(KERNELS)):
        raise GeosocialError(f"{unknown[0]!r} is not a kernel: choose from {', '.join(KERNELS)}")
    return names
