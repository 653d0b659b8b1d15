"""Checks of the frames of events, such as check-ins and readings, that callers bring."""

from collections.abc import Iterable

import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.records import listed


def check_columns(frame: pd.DataFrame, needed: Iterable[str], what: str) -> None:
    if lacking := [name for name in needed if name not in frame.columns]:
        raise GeosocialError(f"the {what} have no column {listed(lacking)} among {listed(list(map(str, frame)))}")


def times_of(column: pd.Series, what: str) -> pd.DatetimeIndex:
    if not pd.api.types.is_datetime64_any_dtype(column):
        raise GeosocialError(f"the times of the {what} are {column.dtype}: convert them with pandas.to_datetime")
    return pd.DatetimeIndex(column)


def zoned_times(column: pd.Series, what: str) -> pd.DatetimeIndex:
    if (times := times_of(column, what)).tz is None:
        raise GeosocialError(f"the times of the {what} have no zone: give them theirs with .dt.tz_localize")
    return times
