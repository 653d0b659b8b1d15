"""Forecasts of counts by Gaussian-process regression (Preoţiuc-Pietro and Cohn, 2013)."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def forecast(
    series: Any,
    steps: int = 24,
    *,
    kernels: Collection[str] | None = None,
    periods: Sequence[Any] | None = None,
    combine: bool = True,
) -> pd.DataFrame:
    """`expected`, `low` and `high`, an 80% interval, for the `steps` that follow a series of counts.

    A step that is NaN or absent is unknown, not zero. `periods` are numbers of steps or lengths such as "12h". Unless
    `combine`, only the best kernel is used. The frame's `attrs` hold the `pattern` and the chosen `kernels`.
    """
    from spacy_geosocial.trends.forecasting.fitted import Fitted  # the report uses the model without pandas

    return Fitted(series, kernels, periods, combine).ahead(steps)
