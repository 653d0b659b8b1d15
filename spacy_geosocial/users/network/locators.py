"""Homes by label propagation, alone and seeded."""

from typing import Self

import numpy as np
from sklearn.base import clone

from spacy_geosocial.users.beliefs import Beliefs
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.locator import Locator
from spacy_geosocial.users.network.walk import Walk
from spacy_geosocial.users.text.locators import TfidfLocator
from spacy_geosocial.users.towns import NO_TOWN
from spacy_geosocial.users.user import TooLittleEvidence


class NetworkLocator(Locator):
    kinds = ("network",)

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        if (known == NO_TOWN).all():
            raise TooLittleEvidence("no home is known, so none can spread along the ties: give some homes or geotags")
        return self


class PropagationLocator(NetworkLocator):
    """Where walks of up to `steps` ties end. `absorption` is the chance of ending at a known home that is passed."""

    def __init__(self, steps: int = Walk.steps, celebrity: float = Walk.celebrity, absorption: float = Walk.absorption):
        self.steps, self.celebrity, self.absorption = steps, celebrity, absorption

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        return Walk(self.steps, self.celebrity, self.absorption).beliefs(crowd.ties, known, rows)


class HybridLocator(Locator):
    """After Rahimi, Cohn and Baldwin: what `text` predicts of a user seeds the walk, as `seed_weight` ties would."""

    kinds = ("text and network",)

    def __init__(self, text: Locator | None = None, seed_weight: float = Walk.seed_weight) -> None:
        self.text, self.seed_weight = text, seed_weight

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        self.text_ = (TfidfLocator() if self.text is None else clone(self.text)).learn(crowd, known)
        return self

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        seeds = self.text_.beliefs(crowd, known, np.arange(len(crowd)))
        return Walk(seed_weight=self.seed_weight).beliefs(crowd.ties, known, rows, seeds)
