import numpy as np
import pandas as pd

from spacy_geosocial.posts import read_posts
from spacy_geosocial.trends import count_terms
from spacy_geosocial.trends.forecasting.histories import histories

HOURS = pd.date_range("2025-03-03", periods=9 * 24, freq="h", tz="UTC")


def unknown_hours(counts):
    """But for the first and the last, which always are."""
    posts = read_posts(pd.DataFrame({"time": HOURS.repeat(counts), "text": "Morning walk #outside"}))
    history = histories(count_terms(posts, "hour", "hashtags"))[1:-1]
    return list(history.index[history.isna().all(axis=1)])


def test_an_outage_may_be_most_of_the_history():
    counts = np.full(len(HOURS), 3)
    counts[30:180] = 0
    assert unknown_hours(counts) == list(HOURS[30:180])


def test_quiet_nights_and_rare_posts_are_no_outages():
    assert unknown_hours(3 * (HOURS.hour >= 8)) == []
    assert unknown_hours(1 * (np.arange(len(HOURS)) % 50 == 0)) == []
