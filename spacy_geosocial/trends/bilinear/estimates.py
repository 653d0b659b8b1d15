"""Estimates for the periods after a series ends, and intervals from the errors of the evaluation."""

import numpy as np
import pandas as pd
from scipy import sparse

from spacy_geosocial.trends.bilinear.own_past import own_past
from spacy_geosocial.trends.bilinear.series_model import SeriesModel, from_own_past

FEWEST_ERRORS = 5  # for an interval
LATEST_ERRORS = 100


def with_intervals(rolled: pd.DataFrame, index: pd.DatetimeIndex, delay: int) -> pd.DataFrame:
    margins = np.full(len(rolled), np.nan)
    for rows in rolled.groupby("series").indices.values():
        margins[rows] = _margins(rolled.iloc[rows]).reindex(index).ffill().shift(delay)[rolled.index[rows]]
    return rolled.assign(low=rolled["expected"] - margins, high=rolled["expected"] + margins)


def later_estimates(
    final: SeriesModel, X: sparse.csr_array, posts: np.ndarray, values: pd.DataFrame, rolled: pd.DataFrame, delay: int
) -> pd.DataFrame:
    """Of the periods with `posts` after the last value of each series."""
    from_posts, parts = final.model.predict(X), []
    # Shares of a few posts, as on an export's last day, are less sure than those that the errors were measured on.
    thinness = np.sqrt(np.maximum(np.median(posts[final.periods]) / np.maximum(posts, 1), 1))
    for column, name in enumerate(values):
        end = values.index.get_loc(values[name].last_valid_index()) + 1
        expected, margin = from_posts[end:, column], _margins(rolled[rolled["series"] == name]).iloc[-1]
        if final.model.word_weights_[column].any():
            margin *= thinness[end:]
        if final.uses_past:
            expected, widening = _carried_on(values[[name]].iloc[:end], expected, delay)
            margin *= widening
        columns = {"series": name, "expected": expected, "low": expected - margin, "high": expected + margin}
        parts.append(pd.DataFrame(columns, values.index[end:])[posts[end:] > 0])
    return pd.concat(parts).sort_index(kind="stable")


def _carried_on(known: pd.DataFrame, from_posts: np.ndarray, delay: int) -> tuple[np.ndarray, np.ndarray]:
    """Each estimate builds on the one before it, so no period's news is lost. Also how much wider its errors are."""
    line, expected, deviations = own_past(known, delay), from_posts.copy(), np.zeros(len(from_posts))
    for step in range(len(expected)):
        expected[step] += (from_own_past(known, step + 1) if step < delay else line(expected[step - delay]))[0]
        deviations[step] = own_past(known, step + 1).deviations[0]
    nearest = float(line.deviations[0]) or np.inf
    return expected, np.maximum.accumulate(np.maximum(deviations / nearest, 1))


def _margins(rows: pd.DataFrame) -> pd.Series:
    """Of one series, after each period: the error that four in five of the next ones should stay within."""
    errors = (rows["actual"] - rows["expected"]).abs().dropna()
    return errors.rolling(LATEST_ERRORS, min_periods=FEWEST_ERRORS).quantile(0.8, interpolation="higher")
