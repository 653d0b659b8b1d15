"""Posts as matrices of their words and of their hashtags."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from spacy_geosocial.trends.records import as_records
from spacy_geosocial.trends.terms import unigrams
from spacy_geosocial.trends.words import hashtags_in


def words_beside_tags(text: str) -> set[str]:
    """A hashtag's own words would give it away."""
    return unigrams(" ".join(chunk for chunk in text.split() if not hashtags_in(chunk)))


class Sets:
    """A matrix that grows by a row for each set of names."""

    def __init__(self) -> None:
        self._columns: dict[str, int] = {}
        self._indices, self._ends = array("i"), array("q", [0])

    def add(self, names: Iterable[str]) -> None:
        self._indices.extend(self._columns.setdefault(name, len(self._columns)) for name in sorted(names))
        self._ends.append(len(self._indices))

    def done(self) -> tuple[sparse.csr_array, pd.Index]:
        entries = np.ones(len(self._indices), np.float32), np.array(self._indices), np.array(self._ends)
        shape = len(self._ends) - 1, len(self._columns)
        return sparse.csr_array(entries, shape=shape), pd.Index(list(self._columns), dtype=object)


@dataclass(frozen=True)
class Tagged:
    times: pd.DatetimeIndex  # NaT for a post with none
    words: sparse.csr_array  # a row for each post; empty for one with no hashtag, which teaches nothing
    tags: sparse.csr_array
    word_names: pd.Index
    tag_names: pd.Index

    @classmethod
    def of(cls, posts: Iterable[Any]) -> Tagged:
        seconds, words, tags = array("d"), Sets(), Sets()
        for record in as_records(posts, []):
            seconds.append(datetime.fromisoformat(record["time"]).timestamp() if record["time"] else np.nan)
            tags.add(own := hashtags_in(record["text"]))
            words.add(words_beside_tags(record["text"]) if own else ())
        (word_matrix, word_names), (tag_matrix, tag_names) = words.done(), tags.done()
        times = pd.to_datetime(np.floor(seconds), unit="s", utc=True)
        return cls(times, word_matrix, tag_matrix, word_names, tag_names)

    @property
    def has_tags(self) -> np.ndarray:
        return np.diff(self.tags.indptr) > 0

    def only(self, chosen: np.ndarray) -> Tagged:
        rows = np.flatnonzero(chosen)
        return Tagged(self.times[rows], self.words[rows], self.tags[rows], self.word_names, self.tag_names)
