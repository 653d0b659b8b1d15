"""The most frequent kind and Markov models, pooled and personal. Like the habits, they learn from each check-in."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from spacy_geosocial.trends.checkins.habits import MOST_LESSONS
from spacy_geosocial.trends.checkins.history import History, Moments
from spacy_geosocial.trends.checkins.tallies import Tally, everyone, shares

STRENGTHS = (1, 4, 16, 64)
Setting = tuple[int, ...]


class Baselines:
    def __init__(self, history: History) -> None:
        self._history, size = history, len(history.kinds) + 1
        contexts = [
            everyone,
            lambda at: at.previous,
            lambda at: at.previous * size + at.second_previous,
            lambda at: at.user,
            lambda at: at.user * size + at.previous,
            lambda at: (at.user * size + at.previous) * size + at.second_previous,
            lambda at: at.user * 24 + (at.hour_of_week % 24).astype(int),
        ]
        self._tallies = [Tally(history, context) for context in contexts]

    def guesses(self, earlier: np.ndarray, later: np.ndarray) -> dict[str, np.ndarray]:
        """Each model's kinds for the `later` check-ins, with the smoothing that did best on the last `earlier` ones."""
        hits: dict[str, Counter[Setting]] = defaultdict(Counter)
        for part in self._history.in_parts(self._history.moments.at(earlier[-MOST_LESSONS:])):
            for name, setting, table in self._models(part):
                hits[name][setting] += np.sum(table.argmax(axis=1) == self._history.kind[part.known])
        best = {name: settings.most_common(1)[0][0] for name, settings in hits.items()}
        guesses = defaultdict(list)
        for part in self._history.in_parts(self._history.moments.at(later)):
            for name, setting, table in self._models(part):
                if setting == best[name]:
                    guesses[name].append(table.argmax(axis=1))
        return {name: np.concatenate(parts) for name, parts in guesses.items()}

    def _models(self, moments: Moments) -> Iterator[tuple[str, Setting, np.ndarray]]:
        """A context that has been seen little falls back on a shorter one, and a user on everyone."""
        all_0, all_1, all_2, own_0, own_1, own_2, own_hour = (tally.before(moments) for tally in self._tallies)
        pooled_0 = shares(all_0, 1 / all_0.shape[1], 1)
        personal_0 = shares(own_0, pooled_0, 3)
        yield "most frequent, pooled", (), pooled_0
        yield "most frequent, personal", (), personal_0
        for first in STRENGTHS:
            yield "most frequent at that hour, personal", (first,), shares(own_hour, personal_0, first)
            pooled_1 = shares(all_1, pooled_0, first)
            yield "Markov 1, pooled", (first,), pooled_1
            for second in STRENGTHS:
                yield "Markov 2, pooled", (first, second), shares(all_2, pooled_1, second)
            # The user's own kinds, alone or with what everyone does after that kind.
            for which, fallback in enumerate([personal_0, shares(own_0, pooled_1, 16)]):
                personal_1 = shares(own_1, fallback, first)
                yield "Markov 1, personal", (which, first), personal_1
                for second in STRENGTHS:
                    yield "Markov 2, personal", (which, first, second), shares(own_2, personal_1, second)
