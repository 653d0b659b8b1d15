"""A few candidate towns for each user, and what each source of evidence says of each."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.users.beliefs import (
    MOST_TOWNS,
    NEAR,
    SCALES,
    Beliefs,
    best_apart,
    largest,
    support,
)
from spacy_geosocial.users.towns import NO_TOWN

LIKELIEST_TOWNS = 7  # that are candidates, beside the best of each area
POOLED_TOWNS = 24
TELLING_SHARE = 0.3  # of what a source believes, for it to be listed as evidence
TINY = 1e-4


class Source(NamedTuple):
    kind: str  # as a home lists it
    trust: float  # before any known home has shown better


SOURCES = {
    "geotags": Source("geotags", 0.99),
    "profile": Source("profile", 1.0),
    "named places": Source("named places", 0.6),
    "local words": Source("text", 0.4),
    "language model": Source("text", 0.2),
    "close ties": Source("network", 0.3),
    "walk": Source("network", 0.95),
}


class Ballot:
    """`beliefs` are by source. One that is silent on all these users may be missing."""

    def __init__(self, beliefs: Mapping[str, Beliefs]) -> None:
        trusted = {name: belief * np.float32(SOURCES[name].trust) for name, belief in beliefs.items()}
        places, pooled = largest(csr_array(sum(trusted.values())), POOLED_TOWNS)
        apart, _ = best_apart(places, support(places, places, pooled), pooled)
        likeliest = places[:, :LIKELIEST_TOWNS]
        is_listed = (apart[:, :, None] == likeliest[:, None]).any(axis=2)
        self.candidates = np.hstack([likeliest, np.where(is_listed, NO_TOWN, apart)])
        self.own = np.einsum("uct,ut->uc", self.candidates[:, :, None] == places[:, None], pooled)
        spoken = {name: belief for name, belief in trusted.items() if belief.nnz}
        self.totals = {name: np.minimum(belief.sum(axis=1), 1)[:, None] for name, belief in spoken.items()}
        self.masses = {name: support(self.candidates, *largest(belief, MOST_TOWNS)) for name, belief in spoken.items()}

    def odds(self) -> np.ndarray:
        """Log odds by scale, user and candidate, by Dempster's rule: a source is for, against, or does not know."""
        shape = len(SCALES), *self.candidates.shape
        allows, denies, unknown = np.ones(shape, np.float32), np.ones(shape, np.float32), np.float32(1)
        for name, mass in self.masses.items():
            allows *= mass + 1 - self.totals[name]
            denies *= np.maximum(1 - mass, TINY)
            unknown = unknown * (1 - self.totals[name])
        return np.log(np.maximum(allows - unknown, TINY * denies) / denies)

    def evidence(self, chosen: np.ndarray) -> np.ndarray:
        """A bit for each source that speaks for each user's chosen candidate. The strongest always does."""
        near = {name: mass[NEAR, np.arange(len(chosen)), chosen] for name, mass in self.masses.items()}
        most, bits = np.max(list(near.values()), axis=0, initial=0), np.zeros(len(chosen), int)
        for bit, name in enumerate(SOURCES):
            if name in near:
                is_telling = (near[name] >= TELLING_SHARE * self.totals[name][:, 0]) & (near[name] > most / 20)
                bits |= (is_telling | (near[name] == most)) << bit
        return bits
