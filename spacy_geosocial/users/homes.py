"""From arrays of guesses to `Home`s."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from spacy_geosocial.users.beliefs import Guesses
from spacy_geosocial.users.towns import NO_TOWN, towns
from spacy_geosocial.users.user import Home


def homes_of(guesses: Guesses, kinds: Sequence[str]) -> list[Home | None]:
    """`kinds` name the bits of the evidence."""
    places = {town: towns().place(town) for town in np.unique(guesses.towns).tolist() if town != NO_TOWN}
    named = {
        bits: tuple(dict.fromkeys(compress(kinds, (bits >> bit & 1 for bit in range(len(kinds))))))
        for bits in np.unique(guesses.evidence).tolist()
    }
    chances = np.minimum(guesses.chances.astype(float), 1).round(3).T.tolist()
    others = guesses.towns[:, 1:]
    listed = list(map(places.__getitem__, others[others != NO_TOWN].tolist()))
    ends = np.cumsum((others != NO_TOWN).sum(axis=1)).tolist()
    firsts = map(places.get, guesses.towns[:, 0].tolist())
    rows = zip(firsts, *chances, guesses.evidence.tolist(), [0, *ends], ends, strict=False)
    return [
        town and Home(town.lat, town.lon, near, named[bits], town, close, region, country, tuple(listed[start:end]))
        for town, near, close, region, country, bits, start, end in rows
    ]
