"""Periods by authors by words, sparse, with either side summed out under its weights."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from spacy_geosocial.errors import GeosocialError


def flattened(X: Any) -> tuple[Any, int | None]:
    """One row a period, in which each author's words follow the last one's; and the authors, if `X` shows them."""
    if isinstance(X, list | tuple) and len(X) and all(map(sparse.issparse, X)):
        if len({period.shape for period in X}) > 1:
            raise GeosocialError("each period's matrix of authors by words must have the same shape")
        return sparse.vstack([sparse.coo_array(period).reshape((1, -1)) for period in X], "csr"), X[0].shape[0]
    if getattr(X, "ndim", None) == 3:
        periods, authors, words = X.shape
        return X.reshape((periods, authors * words)), authors
    return X, None


class Side:
    """The entries in the order of one side, so that a few of its members are summed without a look at the rest.

    `entries` has a row for each member, and a column for each cell in use: a member of the other side in one period.
    The cells are numbered once, in the order of a CSC matrix, so that no sum has to be sorted.
    """

    def __init__(self, member: np.ndarray, other: np.ndarray, rows: sparse.csr_array, sizes: tuple[int, int]) -> None:
        self.size, self.others = sizes
        self.periods = rows.shape[0]
        index = sparse.get_index_dtype(maxval=max(self.size * self.periods, self.others, rows.nnz))
        place = np.repeat(np.arange(self.periods, dtype=index) * self.size, np.diff(rows.indptr)) + member.astype(index)
        by_other = sparse.csr_array((rows.data, (other.astype(index), place)), (self.others, self.periods * self.size))
        period, member = np.divmod(by_other.indices, self.size)
        opens = np.ones(by_other.nnz + 1, bool)
        opens[1:-1] = period[1:] != period[:-1]
        opens[by_other.indptr] = True
        firsts = np.flatnonzero(opens).astype(index)
        self.entries = sparse.csc_array((by_other.data, member, firsts), (self.size, len(firsts) - 1)).tocsr()
        self.period_of_cell = period[firsts[:-1]]
        self.first_cells = np.searchsorted(firsts, by_other.indptr)  # of each member of the other side

    def summed(self, weights: np.ndarray) -> sparse.csc_array:
        """Periods by the other side's members."""
        members = np.flatnonzero(weights)
        sums = weights @ self.entries if 2 * len(members) > self.size else weights[members] @ self.entries[members]
        cells = np.flatnonzero(sums != 0)
        parts = sums[cells], self.period_of_cell[cells], np.searchsorted(cells, self.first_cells)
        return sparse.csc_array(parts, (self.periods, self.others))


class Tensor:
    def __init__(self, X: Any, authors: int) -> None:
        self.rows = sparse.csr_array(X)
        if self.rows.shape[1] % authors:
            raise GeosocialError(f"X has {self.rows.shape[1]:,} columns, which {authors:,} authors cannot share evenly")
        self.periods, self.authors, self.words = self.rows.shape[0], authors, self.rows.shape[1] // authors

    def split(self, period: int) -> tuple[Tensor, Tensor]:
        return Tensor(self.rows[:period], self.authors), Tensor(self.rows[period:], self.authors)

    def _pairs(self) -> tuple[np.ndarray, np.ndarray]:
        return np.divmod(self.rows.indices, self.words)

    @cached_property
    def by_author(self) -> Side:
        return Side(*self._pairs(), self.rows, (self.authors, self.words))

    @cached_property
    def by_word(self) -> Side:
        author, word = self._pairs()
        return Side(word, author, self.rows, (self.words, self.authors))

    def products(self, authors: np.ndarray, words: np.ndarray) -> np.ndarray:
        """u X w, as periods by outputs, from a row of weights for each output."""
        author, word = self._pairs()
        period = np.repeat(np.arange(self.periods), np.diff(self.rows.indptr))
        terms = (self.rows.data * u[author] * w[word] for u, w in zip(authors, words, strict=True))
        return np.column_stack([np.bincount(period, values, self.periods) for values in terms])
