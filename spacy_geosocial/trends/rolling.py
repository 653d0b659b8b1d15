"""Evaluation that rolls forward in time, beside the two estimates that need no model."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError

type Target = pd.Series | pd.DataFrame
Predict = Callable[[Any, int], Any]
COLUMNS = ["actual", "expected", "low", "high", "last_value", "mean"]
_ESTIMATES = {"model": "expected", "last value": "last_value", "mean": "mean"}


def check_steps(every: int, delay: int) -> None:
    if every < 1 or delay < 1:
        raise GeosocialError("the delay, and the periods between fits, must be 1 or more")


def roll_forward(target: Target, fit: Callable[[Any], Predict], *, first: int, every: int = 1, delay: int = 1) -> Any:
    """An estimate of each value from position `first` on, made without the `delay` - 1 values before it, or any later.

    `fit(past)` is called every so many periods, and gives `predict(past, position)`. That gives a value, or one with
    its low and high; for a frame of several series it gives one for each, and the result has a column `series`.
    """
    check_steps(every, delay)
    frame = pd.DataFrame(target)
    actual, last_values, means = (part.to_numpy(float) for part in (frame, frame.ffill(), frame.expanding().mean()))
    positions = [at for at in range(max(first, delay), len(frame)) if np.isfinite(actual[at] + means[at - delay]).any()]
    if not positions:
        raise GeosocialError(f"the series is too short: an evaluation needs values after its first {first} periods")
    estimates, fitted_at = np.full((len(positions), frame.shape[1], 3), np.nan), -np.inf
    for row, position in enumerate(positions):
        past = target.iloc[: position - delay + 1]
        if position - fitted_at >= every:
            predict, fitted_at = fit(past), position
        values = np.reshape(predict(past, position), (frame.shape[1], -1))
        estimates[row, :, : values.shape[1]] = values
    known = np.array(positions) - delay
    cells = np.dstack([actual[positions], estimates, last_values[known], means[known]]).reshape(-1, len(COLUMNS))
    rolled = pd.DataFrame(cells, frame.index[positions].repeat(frame.shape[1]), COLUMNS)
    if isinstance(target, pd.DataFrame):
        rolled.insert(0, "series", list(frame.columns) * len(positions))
    return rolled.dropna(subset=["actual", "last_value"])


def scores(rolled: pd.DataFrame) -> pd.DataFrame:
    """The model and the baselines on the same periods. `error_removed` is a percentage of the last value's RMSE."""
    rolled = rolled.dropna(subset=["actual", *_ESTIMATES.values()])
    errors = pd.DataFrame({name: rolled[column] - rolled["actual"] for name, column in _ESTIMATES.items()})
    rmse, bounded = np.sqrt((errors**2).mean()), rolled.dropna(subset=["low", "high"])
    return pd.DataFrame(
        {
            "periods": rolled.index.nunique(),
            "rmse": rmse,
            "mae": errors.abs().mean(),
            "error_removed": 100 * (1 - rmse / (rmse["last value"] or np.nan)),
            "coverage": {"model": 100 * bounded["actual"].between(bounded["low"], bounded["high"]).mean()},
        },
        list(_ESTIMATES),
    )


def score_lines(rolled: pd.DataFrame) -> list[str]:
    table = scores(rolled)
    if not (periods := table["periods"].iloc[0]):
        return ["No period could be estimated from those before it, so there is no evaluation."]
    lines = [f"{f'{periods:,} periods, rolling forward':<30}{'RMSE':>11}{'MAE':>11}{'error removed':>15}"]
    for name, row in table.iterrows():
        removed = "" if name == "last value" or np.isnan(row["error_removed"]) else f"{row['error_removed']:.1f}%"
        lines.append(f"{name:<30}{row['rmse']:>11.4g}{row['mae']:>11.4g}{removed:>15}".rstrip())
    if np.isfinite(coverage := table["coverage"]["model"]):
        lines.append(f"The 80% interval held {coverage:.0f}% of the values.")
    if table["rmse"]["model"] >= table["rmse"].iloc[1:].min():
        lines.append(f"The model did no better than the {table['rmse'].iloc[1:].idxmin()}.")
    return lines
