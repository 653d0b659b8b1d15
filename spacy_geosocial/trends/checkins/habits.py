"""The next venue's kind from daily and weekly habits: a conditional logit over the clues that the past gives."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from spacy_geosocial.trends.checkins.history import History, Moments
from spacy_geosocial.trends.checkins.tallies import Tally, everyone, shares

MEMORY = 500  # a user's latest check-ins
HALF_LIFE = 150  # in check-ins
MOST_LESSONS, MOST_CELLS = 15_000, 1_000_000  # check-ins that the weights are fitted to, and those times the kinds
_PAUSES = (0.5, 1.5, 4, 12, 30)  # hours
# With little to learn from, the weights stay near these, and the others near 0.
_PRIOR = {"own at this hour of such a day": 0.5, "own after that kind and such a pause": 0.5}


class Habits:
    """The weights are fitted to the first `learned` check-ins. The clues use all that came before a moment."""

    def __init__(self, history: History, learned: int) -> None:
        self._history = history
        self._overall = Tally(history, everyone)
        self._by_hour = Tally(history, lambda at: (at.hour_of_week % 24 // 2).astype(int) * 2 + at.is_weekend)
        self._by_previous = Tally(history, lambda at: at.previous * 8 + np.digitize(at.pause, _PAUSES))
        count = min(learned, MOST_LESSONS, MOST_CELLS // len(history.kinds))
        lessons = np.linspace(0, learned - 1, count).astype(int)
        prior = np.array([_PRIOR.get(name, 0) for name in self._named_clues(history.moments.at(lessons[:1]))])
        clues = np.concatenate(list(self._clues(history.moments.at(lessons))))
        self.weights = _fit(clues, history.kind[lessons], prior)

    def probabilities(self, moments: Moments) -> Iterator[np.ndarray]:
        """Tables of moments by kinds, for some moments at a time."""
        return (softmax(clues @ self.weights, axis=1) for clues in self._clues(moments))

    def _clues(self, moments: Moments) -> Iterator[np.ndarray]:
        for part in self._history.in_parts(moments, MEMORY):
            yield np.stack(list(self._named_clues(part).values()), axis=-1, dtype=np.float32)

    def _named_clues(self, now: Moments) -> dict[str, np.ndarray]:
        history, shape = self._history, (len(now.user), len(self._history.kinds))
        # Each moment is paired with each check-in that its user remembers.
        remembered = np.minimum(now.own, MEMORY)
        moment = np.repeat(np.arange(shape[0]), remembered)
        steps = np.arange(len(moment)) - (np.cumsum(remembered) - remembered)[moment] + 1
        past = history.earlier(now.user[moment], now.own[moment], steps)
        then, cell = history.moments, moment * shape[1] + history.kind[past]

        def own(weights: np.ndarray) -> np.ndarray:
            return np.bincount(cell, weights, shape[0] * shape[1]).reshape(shape)

        fresh = np.exp2(-steps / HALF_LIFE)
        age = now.hour[moment] - then.hour[past]
        apart = now.hour_of_week[moment] - then.hour_of_week[past]
        in_day, in_week = apart - 24 * np.rint(apart / 24), apart - 168 * np.rint(apart / 168)
        this_hour, these_hours = fresh * _bell(in_day, 0.8), fresh * _bell(in_day, 2.5)
        such_a_day = now.is_weekend[moment] == then.is_weekend[past]
        such_a_pause = _bell(np.log((now.pause[moment] + 0.3) / (then.pause[past] + 0.3)), 1)
        after_that = now.previous[moment] == then.previous[past]
        after_those = after_that & (now.second_previous[moment] == then.second_previous[past])

        overall = shares(self._overall.before(now), 1 / shape[1], shape[1])
        usual = shares(own(fresh), overall, 3)
        by_hour = shares(self._by_hour.before(now), overall, 20)
        # A user who has seldom checked in at this hour is taken to shift their ways as everyone does.
        shifted = usual * by_hour / overall
        these_hours_shifted = shares(own(these_hours), shifted / shifted.sum(axis=1, keepdims=True), 2)
        likelihoods = {
            "everyone's": overall,
            "everyone's at this hour of such a day": by_hour,
            "everyone's after that kind and such a pause": shares(self._by_previous.before(now), overall, 20),
            "own": usual,
            "own at these hours": shares(own(these_hours), usual, 3),
            "own at this hour of such a day": shares(own(this_hour * such_a_day), these_hours_shifted, 1),
            "own at these minutes of such a day": shares(own(fresh * _bell(in_day, 0.25) * such_a_day), usual, 1),
            "own at these hours of this weekday": shares(own(these_hours * (np.abs(in_week) < 12)), usual, 2),
            "own after such a pause": shares(own(fresh * such_a_pause), usual, 3),
            "own after such a pause at these hours": shares(own(these_hours * such_a_pause), usual, 2),
            "own after that kind": shares(own(fresh * after_that), usual, 4),
            "own after that kind and such a pause": shares(own(fresh * after_that * such_a_pause), usual, 2),
            "own after that kind at these hours": shares(own(these_hours * after_that * such_a_day), usual, 1),
            "own after those two kinds": shares(own(fresh * after_those), usual, 3),
        }
        last, just_now = own(steps == 1) > 0, own(age < 0.75) > 0
        visits = {"last": last, "just now": just_now, "last, just now": last & just_now, "today": own(age < 10) > 0}
        return {name: np.log(likelihood) for name, likelihood in likelihoods.items()} | visits


def _bell(distance: np.ndarray, width: float) -> np.ndarray:
    return np.exp(-0.5 * (distance / width) ** 2)


def _fit(clues: np.ndarray, kinds: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """The likeliest weights, with a unit normal prior."""
    lessons, flat = np.arange(len(kinds)), clues.reshape(-1, len(prior))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax((flat @ weights.astype(np.float32)).reshape(len(kinds), -1), axis=1)
        errors, pull = np.exp(logs), weights - prior
        errors[lessons, kinds] -= 1
        total = pull @ pull / 2 - logs[lessons, kinds].sum(dtype=float)
        return total / len(kinds), (errors.ravel() @ flat + pull) / len(kinds)

    return minimize(loss, prior, jac=True, method="L-BFGS-B", options={"ftol": 1e-7}).x
