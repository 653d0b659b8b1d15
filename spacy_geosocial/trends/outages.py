"""Telling the periods in which nobody posted from those in which nothing was collected. It needs no pandas."""

import numpy as np
from scipy.ndimage import label

from spacy_geosocial.trends.forecasting import cycles
from spacy_geosocial.trends.forecasting.steps import DAY, WEEK, Steps

MISSED_POSTS = 10  # that a silence would usually have held
LONGEST_SILENCE = 7  # days, or periods if they are longer
EDGE = 3  # periods on each side of a silence


def collected(posts: np.ndarray, steps: Steps) -> np.ndarray:
    """Whether each period's counts are known, from its number of posts. A silence that recurs is a rhythm."""
    seconds, (silences, _) = steps.seconds or DAY, label(posts == 0)
    lengths = np.bincount(silences)
    rhythms = [cycle for cycle in cycles.calendar_cycles(steps) if cycle.period * seconds <= WEEK]
    # Less one, since a period that has posts has at least one, however rare they are.
    usual = np.full(len(posts), np.median(posts[posts > 0]) - 1 if posts.any() else 0)
    for cycle in rhythms:
        # No rhythm explains the silence of a whole cycle, which may be most of the history.
        values = np.where((posts == 0) & (lengths[silences] >= cycle.period), np.nan, posts)
        # The upper median, since of two weeks one may be the outage.
        at_phase = -cycles.usual_at(-values, steps, cycle)
        usual = np.where(np.isnan(at_phase), usual, at_phase)
    is_outage = (np.bincount(silences, usual) >= MISSED_POSTS) | (lengths > LONGEST_SILENCE * max(1, DAY / seconds))
    return (posts > 0) | ~is_outage[silences]


def cut_off(posts: np.ndarray, edge: int = EDGE) -> np.ndarray:
    """The silences that are busy on both sides, or up to the end. A collector may be off every night or weekend."""
    starts, stops = np.flatnonzero(np.diff(posts == 0, prepend=False, append=False)).reshape(-1, 2).T
    padded, offsets = np.pad(posts, edge), np.arange(edge)
    before, after = (np.median(padded[firsts[:, None] + offsets], axis=1) for firsts in (starts, stops + edge))
    rates = np.where(stops + edge > len(posts), before, np.minimum(before, after)) - 1
    return np.append(False, rates * (stops - starts) >= MISSED_POSTS)[label(posts == 0)[0]]
