"""Intervals for the mean of values that are zero for most posts."""

import numpy as np
import pandas as pd
from scipy import stats


def gamma_interval(sums: pd.DataFrame, usual: float, level: float) -> tuple[np.ndarray, np.ndarray]:
    """Fay and Feuer's, from the `total` and the `squares` of so many `posts`.

    It stays wide where no post has a value, because its upper end allows for one more of the `usual` size.
    """
    total, squares, posts = (sums[name].to_numpy(float) for name in ("total", "squares", "posts"))

    def quantile(chance: float, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
        with np.errstate(invalid="ignore"):
            return np.nan_to_num(stats.gamma.ppf(chance, mean**2 / variance, scale=variance / mean)) / posts

    return quantile((1 - level) / 2, total, squares), quantile((1 + level) / 2, total + usual, squares + usual**2)


def margin_between_days(by_day: pd.DataFrame, level: float) -> np.ndarray:
    """For each group, from its `total` and `posts` by group and day. It is NaN for a group with one day.

    One event sways all the posts of its day, so they are not that many separate observations.
    """
    groups = by_day.groupby(level=0)
    sums, days = groups.transform("sum"), groups.size()
    # Dividing by what the other days hold makes up for a large day's pull on the mean.
    others = (1 - by_day["posts"] / sums["posts"]).where(lambda share: share > 0)
    residuals = (by_day["total"] - by_day["posts"] * sums["total"] / sums["posts"]) / sums["posts"]
    variance = (residuals**2 / others).groupby(level=0).sum()
    return stats.t.ppf((1 + level) / 2, days - 1) * np.sqrt(variance.to_numpy())
