"""The graph of friends, mentions and reposts."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.values import handles_in
from spacy_geosocial.users.beliefs import rows_of
from spacy_geosocial.users.user import User


class _Nodes(dict[Any, int]):
    """A node for any id. One that is no user's as it stands may be in another case, or else is an outsider's."""

    def __init__(self, rows: Mapping[str, int]) -> None:
        super().__init__(rows)
        self.nobody = len(rows)  # where a table's missing values lead
        self.size = len(rows) + 1
        self._folded: dict[str, int] = {}

    def __missing__(self, name: Any) -> int:
        self._folded = self._folded or {_folded(key): row for key, row in reversed(self.items())}
        # A column of ids that has an empty cell holds floats.
        text = str(int(name) if isinstance(name, float) and name.is_integer() else name)
        if not text.strip() or (not isinstance(name, str) and pd.isna(name)):
            return self.nobody
        node = self[name] = self.get(text, self._folded.setdefault(_folded(text), self.size))
        self.size += node == self.size
        return node


def _folded(name: str) -> str:
    return name.casefold().removeprefix("@")


def ties_of(users: Sequence[User], texts: Sequence[str], rows: Mapping[str, int]) -> csr_array:
    """Counts, the same both ways. After the users come the outsiders who tie two or more of them together."""
    nodes, others, counts, ends = _Nodes(rows), array("i"), array("f"), array("q", [0])
    for user, text in zip(users, texts, strict=True):
        others.extend(map(nodes.__getitem__, user.friends))
        if isinstance(user.friends, Mapping):
            counts.extend(_checked_counts(user.id, user.friends))
        if "@" in text:
            others.extend(nodes[handle] for line in text.split("\n") for handle in handles_in(line))
        counts.extend(array("f", [1]) * (len(others) - len(counts)))
        ends.append(len(others))
    ends.extend([len(others)] * (nodes.size - len(users)))
    ties = csr_array((np.array(counts), np.array(others), np.array(ends, np.int32)), shape=(nodes.size, nodes.size))
    ties.sum_duplicates()
    ties.data[(ties.indices == rows_of(ties)) | (ties.indices == nodes.nobody)] = 0
    ties = csr_array(ties + ties.T)
    ties.eliminate_zeros()
    kept = np.flatnonzero((np.arange(nodes.size) < len(users)) | (np.diff(ties.indptr) > 1))
    return ties[kept][:, kept]


def _checked_counts(user_id: Any, friends: Mapping[Any, Any]) -> list[float]:
    counts = list(friends.values())
    if not all(isinstance(count, int | float | np.number) and 0 <= count < 1e30 for count in counts):
        raise GeosocialError(f"user {user_id!r}: each friend's count must be a number, and 0 or more")
    return counts


def weighted(ties: csr_array, celebrity: float) -> csr_array:
    """What each node, in a column, says of another. It falls in proportion once it has over `celebrity` ties."""
    fame = 1 / (1 + np.diff(ties.indptr).astype(np.float32) / celebrity)
    weights = ties.sqrt()
    weights.data *= fame[weights.indices]
    return weights
