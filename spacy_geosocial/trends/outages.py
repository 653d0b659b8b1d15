"""Telling the periods in which nobody posted from those in which nothing was collected. It needs no pandas."""

import numpy as np
from scipy.ndimage import label

from spacy_geosocial.trends.forecasting import cycles
from spacy_geosocial.trends.forecasting.steps import DAY, WEEK, Steps

MISSED_POSTS = 10  # that a silence would usually have held
LONGEST_SILENCE = 7  # days, or periods if they are longer


def collected(posts: np.ndarray, steps: Steps) -> np.ndarray:
    """Whether each period's counts are known, from its number of posts."""
    seconds, values = steps.seconds or DAY, posts.astype(float)
    rhythms = [cycle for cycle in cycles.calendar_cycles(steps) if cycle.period * seconds <= WEEK]
    # The upper median, since of two weeks one may be the outage.
    usual = -cycles.usual_at(-values, steps, rhythms[-1]) if rhythms else np.full(len(posts), np.median(values))
    silences, _ = label(posts == 0)
    missed, lengths = np.bincount(silences, np.nan_to_num(usual)), np.bincount(silences)
    is_outage = (missed >= MISSED_POSTS) | (lengths > LONGEST_SILENCE * max(1, DAY / seconds))
    return (posts > 0) | ~is_outage[silences]
