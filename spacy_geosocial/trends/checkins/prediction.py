"""The kind of each user's next venue, and how often such predictions were right."""

import numpy as np
import pandas as pd

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.trends.checkins.baselines import Baselines
from spacy_geosocial.trends.checkins.events import in_order, moment_among, users_clocks
from spacy_geosocial.trends.checkins.habits import Habits
from spacy_geosocial.trends.checkins.history import History

HABITS = "habits"
HELD_OUT = 0.2
LEAST_CHECKINS = 20  # to learn from


class TooFewError(GeosocialError):
    """The check-ins are sound, but there are not enough."""


def next_venue(checkins: pd.DataFrame, at: object = None, top: int = 3) -> pd.DataFrame:
    """For each user, the `top` likeliest kinds of venue if their next check-in is `at` that time.

    `checkins` has `user`, `time` and `kind`. Those after `at` are not used. The default is an hour after the last.
    """
    if top < 1:
        raise GeosocialError(f"the kinds to list for each user must be 1 or more, not {top}")
    events = in_order(checkins, with_users=True)
    time = events["time"].iloc[-1] + pd.Timedelta(hours=1) if at is None else moment_among(events, at)
    events = events[events["time"] <= time]
    _check_enough(len(events), time)
    history = History(events)
    moments = history.after_all(time, users_clocks(events, time))
    kinds, probabilities = [], []
    for table in Habits(history, len(events)).probabilities(moments):
        kinds.append(np.argsort(-table, axis=1, kind="stable")[:, :top])
        probabilities.append(np.take_along_axis(table, kinds[-1], axis=1))
    user, rank = np.indices(np.concatenate(kinds).shape).reshape(2, -1)
    return pd.DataFrame(
        {
            "user": history.users[user],
            "time": time,
            "rank": rank + 1,
            "kind": history.kinds[np.concatenate(kinds).ravel()],
            "probability": np.concatenate(probabilities).ravel(),
            "checkins": moments.own[user],
        }
    )


def compare_next_venue(checkins: pd.DataFrame, since: object = None) -> pd.DataFrame:
    """Each method's accuracy on the check-ins `since` a time, by default on the last fifth.

    Each is predicted from its time and what came before it, with settings from before `since`. A user's first is not.
    """
    events = in_order(checkins, with_users=True)
    times = events["time"]
    start = times.iloc[int(len(times) * (1 - HELD_OUT))] if since is None else moment_among(events, since)
    history, learned = History(events), int(times.searchsorted(start))
    _check_enough(learned, start)
    returns = np.flatnonzero(history.moments.own > 0)
    earlier, later = returns[returns < learned], returns[returns >= learned]
    if not (len(earlier) and len(later)):
        raise TooFewError(f"too few check-ins to compare: users must come back both before and after {start}")
    tables = Habits(history, learned).probabilities(history.moments.at(later))
    guesses = {HABITS: np.concatenate([table.argmax(axis=1) for table in tables])}
    guesses |= Baselines(history).guesses(earlier, later)
    hits = pd.DataFrame({method: kinds == history.kind[later] for method, kinds in guesses.items()})
    leads = hits.astype(int).rsub(hits[HABITS].astype(int), axis=0)
    columns = {
        "checkins": len(later),
        "accuracy": hits.mean(),
        "lead_of_habits": leads.mean(),
        "standard_error": _standard_error(leads, history.moments.user[later]),
    }
    return pd.DataFrame(columns).rename_axis("method").sort_values("accuracy", ascending=False, kind="stable")


def _standard_error(leads: pd.DataFrame, users: np.ndarray) -> pd.Series:
    """Of each column's mean. One user's check-ins are alike, so it is the users who count as the sample."""
    by_user = (leads - leads.mean()).groupby(users).sum()
    return by_user.std() * np.sqrt(len(by_user)) / len(leads)


def _check_enough(count: int, time: pd.Timestamp) -> None:
    if count < LEAST_CHECKINS:
        raise TooFewError(f"too few check-ins to learn habits: {count} before {time}, and it takes {LEAST_CHECKINS}")
