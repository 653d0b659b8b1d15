"""All the evidence together."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.users.beliefs import Guesses, best_apart, chunks, joined, pruned, scaled
from spacy_geosocial.users.combining.ballot import SOURCES, Ballot
from spacy_geosocial.users.combining.calibration import Calibration, Case
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.locator import Locator
from spacy_geosocial.users.network.walk import Walk
from spacy_geosocial.users.text.locators import LanguageModelLocator, LocalWordLocator
from spacy_geosocial.users.towns import NO_TOWN
from spacy_geosocial.users.user import Home, TooLittleEvidence, User

FOLDS = 5
LEAST_HOMES = 30  # to calibrate on
ENOUGH_TRIALS = 5000
TRIAL_WORK = 10_000_000  # ties and words, over all folds: a large collection gets one
SEED_PARTS = 20
SEED_WEIGHTS = {"geotags": 1.0, "profile": 1.0, "named places": 0.4, "language model": 0.05}  # as numbers of ties
WALKS = {
    "close ties": Walk(steps=2, celebrity=5, outsider=1, seed_weight=1, others_only=True),
    "walk": Walk(seed_weight=1, others_only=True),
}


class _Evidence:
    """The sources, as they are fitted on some known homes."""

    def __init__(self, crowd: Crowd, known: np.ndarray, random_state: int | None) -> None:
        self._prior = crowd.profiles.prior(known)
        self._of_words: dict[str, Locator] = {}
        for name, model in (("local words", LocalWordLocator), ("language model", LanguageModelLocator)):
            with suppress(TooLittleEvidence):
                self._of_words[name] = model(random_state=random_state).learn(crowd, known)

    def cases(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Iterator[Case]:
        everyone = np.arange(len(crowd))
        own = {
            "geotags": crowd.geotags.beliefs(),
            "profile": crowd.profiles.beliefs(self._prior)[crowd.profiles.of_user],
            "named places": crowd.named.beliefs(self._prior, everyone),
        }
        for name, model in self._of_words.items():
            # It was fitted on the known homes, and of those users it would only repeat their geotags.
            own[name] = scaled(model.beliefs(crowd, known, everyone), known == NO_TOWN)
            own[name].eliminate_zeros()
        seeds = sum(own[name] * np.float32(weight) for name, weight in SEED_WEIGHTS.items() if name in own)
        seeds = pruned(scaled(csr_array(seeds), known == NO_TOWN), SEED_PARTS)
        beliefs = {name: belief[rows] for name, belief in own.items()}
        if crowd.ties.nnz:
            beliefs |= {name: walk.beliefs(crowd.ties, known, rows, seeds) for name, walk in WALKS.items()}
        ties = np.diff(crowd.ties.indptr)[rows]
        for chunk in chunks(len(rows)):
            ballot = Ballot({name: belief[chunk] for name, belief in beliefs.items()})
            yield Case(ballot, self._prior.near(ballot.candidates), ties[chunk])


class CombinedLocator(Locator):
    """Weighs every kind of evidence. The weights are corrected on the known homes, each hidden in its turn.

    `calibrated_on_` is the number of those users. With none, a confidence rests on fixed weights alone.
    """

    kinds = (*(source.kind for source in SOURCES.values()), "given")

    def __init__(self, random_state: int | None = 0) -> None:
        self.random_state = random_state

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        self.evidence_ = _Evidence(crowd, known, self.random_state)
        self.calibration_ = Calibration(list(self._trials(crowd, known)))
        self.calibrated_on_ = self.calibration_.users
        return self

    def _trials(self, crowd: Crowd, known: np.ndarray) -> Iterator[tuple[Case, np.ndarray]]:
        homes = np.flatnonzero((known != NO_TOWN) & _typical(crowd, known))
        if len(homes) < LEAST_HOMES:
            return
        chosen = np.random.default_rng(self.random_state).permutation(homes)[:ENOUGH_TRIALS]
        folds = np.array_split(chosen, int(np.ceil(FOLDS * len(chosen) / len(homes))))
        for rows in folds[: 1 + TRIAL_WORK // (1 + crowd.ties.nnz + crowd.words.nnz)]:
            rest = known.copy()
            rest[rows] = NO_TOWN
            shown = crowd.hiding(rows)
            cases = _Evidence(shown, rest, self.random_state).cases(shown, rest, rows)
            yield from zip(cases, (known[rows[chunk]] for chunk in chunks(len(rows))), strict=True)

    def guesses(self, crowd: Crowd, rows: np.ndarray) -> Guesses:
        given = crowd.given_towns[rows]
        is_open = given == NO_TOWN
        cases = self.evidence_.cases(crowd, crowd.known(), rows[is_open])
        found = joined([self._decide(case) for case in cases])
        guesses = Guesses(
            np.full((len(rows), found.towns.shape[1]), NO_TOWN, np.int32),
            np.ones((len(rows), found.chances.shape[1]), np.float32),
            np.full(len(rows), 1 << self.kinds.index("given")),
        )
        guesses.towns[:, 0] = given
        for whole, part in zip(guesses, found, strict=True):
            whole[is_open] = part
        return guesses

    def _decide(self, case: Case) -> Guesses:
        chances = self.calibration_.chances(case)
        found, first = best_apart(case.ballot.candidates, chances, case.ballot.own)
        return Guesses(found, chances[:, np.arange(len(first)), first].T, case.ballot.evidence(first))


def _typical(crowd: Crowd, known: np.ndarray) -> np.ndarray:
    """Who has the same kinds of evidence as many of those whose homes are sought. Trials on others would mislead."""
    has_profile = np.array([bool(isinstance(user.profile, str) and user.profile) for user in crowd.users], bool)
    has_ties = np.diff(crowd.ties.indptr)[: len(crowd)] > 0
    kinds = 4 * has_profile + 2 * has_ties + (np.diff(crowd.words.indptr) > 0)
    sought = np.bincount(kinds[known == NO_TOWN], minlength=8)
    return (kinds > 0) & (sought[kinds] >= sought[1:].sum() / 100)


def locate_users(users: Iterable[User]) -> dict[Hashable, Home]:
    """The home of each user who can be placed, by id. It is a town's centre, even where a `home` was given."""
    return CombinedLocator().fit(users).locate()
