"""A profile's location, description and time zone, weighed together. Equal profiles are read once."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.users.beliefs import Beliefs, pruned, rows_of, scaled, shares
from spacy_geosocial.users.prior import Prior
from spacy_geosocial.users.profiles.areas import anchors, spread
from spacy_geosocial.users.profiles.clocks import agreement, hours_of
from spacy_geosocial.users.profiles.readings import Readings
from spacy_geosocial.users.profiles.scanning import numbered
from spacy_geosocial.users.text.named import phrases_in
from spacy_geosocial.users.towns import NO_TOWN

TRUST = 0.85  # that someone lives at the place that their location plainly names
DESCRIPTION_TRUST = 0.5
LEAST_CHANCE = 0.15
NAMESAKE_POWER = 4  # a time zone says more of which Perth is meant than of whether any is
PRIOR_ROUNDS = 2
PARTS = 200


class Profiles:
    """Each profile is a location, a description and a time zone. Whatever is no text is taken as missing."""

    def __init__(self, profiles: Iterable[tuple[Any, Any, Any]]) -> None:
        distinct, self.of_user = numbered(profiles)
        fields = [[text if isinstance(text, str) else "" for text in column] for column in zip(*distinct, strict=True)]
        locations, descriptions, zones = fields or ([], [], [])
        described = [" | ".join(phrases_in(text)) if text else "" for text in descriptions]
        texts, which = numbered(locations + described)
        self._location, self._description = which.reshape(2, -1)
        self._readings = Readings(texts)
        self._hours = np.array([hours_of(zone) if zone else math.nan for zone in zones])

    def prior(self, known: np.ndarray) -> Prior:
        """From the known homes and the others' profiles, which are read again in its light."""
        homes = known[known != NO_TOWN]
        counts = np.bincount(self.of_user[known == NO_TOWN], minlength=len(self._hours))
        prior = Prior(homes, np.ones(len(homes)))
        for _ in range(PRIOR_ROUNDS):
            places = self._places(prior)
            if not places.nnz:
                break
            seen = spread(csr_array((counts @ places)[None]), prior)
            prior = Prior(np.concatenate([homes, seen.indices]), np.concatenate([np.ones(len(homes)), seen.data]))
        return prior

    def beliefs(self, prior: Prior) -> Beliefs:
        """A row for each distinct profile."""
        return pruned(spread(self._places(prior), prior), PARTS)

    def _places(self, prior: Prior) -> csr_array:
        read = self._readings.places(prior)
        located = read[self._location] * np.float32(TRUST)
        places = located + scaled(read[self._description], DESCRIPTION_TRUST * (1 - located.sum(axis=1)))
        rows, believed = rows_of(places), places.sum(axis=1)
        fits = agreement(self._hours[rows], anchors(places.indices))
        places.data *= fits**NAMESAKE_POWER
        places = shares(places)
        believed *= np.bincount(rows, places.data * fits, len(believed))
        return pruned(scaled(places, believed * (believed >= LEAST_CHANCE)), PARTS)
