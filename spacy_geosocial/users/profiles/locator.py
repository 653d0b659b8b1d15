"""Homes by profiles alone."""

from collections.abc import Iterable
from itertools import repeat
from typing import Self

import numpy as np

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.users.beliefs import Beliefs, Guesses, guesses_of
from spacy_geosocial.users.crowd import Crowd
from spacy_geosocial.users.homes import homes_of
from spacy_geosocial.users.locator import Locator
from spacy_geosocial.users.profiles.fields import Profiles
from spacy_geosocial.users.towns import NO_TOWN
from spacy_geosocial.users.user import Home


class PriorLocator(Locator):
    """It needs no known homes. What it learns, `prior_`, is where the collection's users live on the whole."""

    def learn(self, crowd: Crowd, known: np.ndarray) -> Self:
        self.prior_ = crowd.profiles.prior(known)
        return self


class ProfileLocator(PriorLocator):
    """By a profile's location, description and time zone."""

    kinds = ("profile",)

    def beliefs(self, crowd: Crowd, known: np.ndarray, rows: np.ndarray) -> Beliefs:
        return crowd.profiles.beliefs(self.prior_)[crowd.profiles.of_user[rows]]

    def guesses(self, crowd: Crowd, rows: np.ndarray) -> Guesses:
        distinct = guesses_of(crowd.profiles.beliefs(self.prior_))
        return Guesses(*(part[crowd.profiles.of_user[rows]] for part in distinct))


def resolve_profiles(locations: Iterable[str | None]) -> list[Home | None]:
    """What `ProfileLocator` gives for a column of location fields, with no `User` to make."""
    if isinstance(locations, str):
        raise GeosocialError("give a list of locations, even for one")
    profiles = Profiles(zip(locations, repeat(None), repeat(None)))
    prior = profiles.prior(np.full(len(profiles.of_user), NO_TOWN))
    homes = homes_of(guesses_of(profiles.beliefs(prior)), ProfileLocator.kinds)
    return list(map(homes.__getitem__, profiles.of_user.tolist()))
