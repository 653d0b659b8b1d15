"""The series to forecast, from the counts of posts or from values that are finer than its periods."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from spacy_geosocial.trends.counts import Counts
from spacy_geosocial.trends.forecasting.grid import steps_of
from spacy_geosocial.trends.outages import collected
from spacy_geosocial.trends.periods import Periods

WHOLE = 0.88  # of a period's usual number of values: February has fewer days, and a day may have 23 hours


def histories(counts: Counts, terms: Iterable[str] | None = None) -> pd.DataFrame:
    """Of the terms, or of all `posts`. A quiet period is zero, and an outage is NaN.

    So are the first period and the last, within which the collection began and ended.
    """
    table = counts.posts().to_frame().astype(float) if terms is None else counts.frame(terms).fillna(0)
    known = collected(counts.posts().to_numpy(), steps_of(counts.index))
    known[[0, -1]] = False
    table[~known] = np.nan
    return table


def summed(values: pd.DataFrame, periods: Periods) -> pd.DataFrame:
    """A period that lacks some of its values is NaN."""
    groups = values.groupby(periods.numbers(values.index))
    sizes = groups.count().replace(0, np.nan)
    sums = groups.sum().where(sizes >= WHOLE * sizes.median())
    return sums.set_axis(periods.starts(sums.index)).reindex(periods.span(sums.index[0], sums.index[-1]))
