"""The places that users name in what they write."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.gazetteer import world
from spacy_geosocial.places.name_odds import NameOdds, likely_places
from spacy_geosocial.text.patterns import without_addresses
from spacy_geosocial.users.beliefs import Beliefs, pruned, shares
from spacy_geosocial.users.prior import Prior
from spacy_geosocial.users.profiles.readings import Readings

DOUBT = 1.5  # as a number of places, since people talk of many that they do not live in
PARTS = 100
_TOKEN = re.compile(r"(?:\w\.){2,}|\w+|[^\w\s#]")


@cache
def _names() -> NameOdds:
    return NameOdds(world())


def phrases_in(text: str) -> Iterator[str]:
    """Each likely place, with what follows a comma after it: "Conway, AR"."""
    words, taken = _TOKEN.findall(without_addresses(text, "|")), 0
    names = _names()(words)
    ends = {start: end for start, end, _ in names}
    likely = {start for start, _, _ in likely_places(words, names)}
    for start, end, _ in names:
        has_holder = words[end : end + 1] == [","] and end + 1 in ends and words[start][0].isupper()
        if start >= taken and (start in likely or (has_holder and words[end + 1].isupper())):
            taken = ends[end + 1] if has_holder else end
            yield " ".join(words[start:taken])


class NamedPlaces:
    def __init__(self, texts: Sequence[str]) -> None:
        phrases: dict[str, int] = {}
        entries = [
            (row, phrases.setdefault(phrase, len(phrases)), times)
            for row, text in enumerate(texts)
            if text
            for phrase, times in Counter(phrases_in(text)).items()
        ]
        rows, columns, times = np.array(entries, np.int32).reshape(-1, 3).T
        self._counts = csr_array((np.sqrt(times, dtype=np.float32), (rows, columns)), (len(texts), len(phrases)))
        self._readings = Readings(list(phrases))

    def beliefs(self, prior: Prior, rows: np.ndarray) -> Beliefs:
        return pruned(shares(csr_array(self._counts[rows] @ self._readings.beliefs(prior)), DOUBT), PARTS)
