"""Beliefs: a sparse matrix with a row for each user and a column for each town.

A row holds the chance of each town. What it lacks of 1 is the chance that the evidence says nothing.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from spacy_geosocial.users.towns import NO_TOWN, least_cosine, towns
from spacy_geosocial.users.user import NEAR_KM, TOWN_KM

type Beliefs = csr_array

CHUNK_ROWS = 4000
MOST_TOWNS = 64  # of a row, that are weighed
MOST_CANDIDATES = 16
MOST_GUESSES = 5
# The likeliest area could be won by a village between two cities, where nobody lives. These keep a home in a city.
TOWN_WORTH, OWN_WORTH, SIZE_WORTH = 0.15, 0.08, 0.02
# The scales at which a guess can be right: within NEAR_KM, within TOWN_KM, in the region, and in the country.
SCALES = NEAR, CLOSE, REGION, COUNTRY = range(4)


class Guesses(NamedTuple):
    """A row for each user."""

    towns: np.ndarray  # the likeliest first, and NO_TOWN where there are no more
    chances: np.ndarray  # that the first is right, at each scale
    evidence: np.ndarray  # a bit for each kind


def beliefs_of(users: np.ndarray, places: np.ndarray, chances: np.ndarray, size: int) -> Beliefs:
    """The chances of a user's town are summed."""
    where = users.astype(np.int32), places.astype(np.int32)
    return csr_array((chances.astype(np.float32), where), shape=(size, len(towns())))


def no_beliefs(size: int) -> Beliefs:
    return csr_array((size, len(towns())), dtype=np.float32)


def rows_of(matrix: csr_array) -> np.ndarray:
    """The row of each entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def scaled(matrix: csr_array, by_row: np.ndarray) -> csr_array:
    data = matrix.data * np.repeat(by_row.astype(np.float32), np.diff(matrix.indptr))
    # SciPy may sort a matrix's indices in place, so two must not share them.
    return csr_array((data, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def shares(matrix: csr_array, doubt: float = 1e-12) -> csr_array:
    """Each row over its sum plus `doubt`."""
    return scaled(matrix, 1 / (matrix.sum(axis=1) + doubt))


def pruned(matrix: csr_array, parts: int) -> csr_array:
    """Less the entries under one part of their row's sum, but for the largest. It is far quicker than sorting."""
    if not matrix.nnz:
        return matrix
    sizes = np.diff(matrix.indptr)
    starts = matrix.indptr[:-1][sizes > 0]
    least = np.minimum(np.add.reduceat(matrix.data, starts) / parts, np.maximum.reduceat(matrix.data, starts))
    kept = np.flatnonzero((matrix.data >= np.repeat(least, sizes[sizes > 0])) & (matrix.data > 0))
    ends = np.searchsorted(kept, matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data[kept], matrix.indices[kept], ends), shape=matrix.shape)


def rounded(matrix: csr_array, parts: int) -> csr_array:
    """Each row's shares in whole parts. Unlike pruning, it gives the many small entries their due, by turns."""
    share = shares(matrix)
    starts = np.repeat(share.indptr[:-1], np.diff(share.indptr))
    running = np.concatenate([[0], np.cumsum(share.data, dtype=float)])
    share.data = np.round((running[1:] - running[starts]) * parts) - np.round((running[:-1] - running[starts]) * parts)
    share.eliminate_zeros()
    return shares(share.astype(np.float32))


def largest(matrix: csr_array, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's largest entries, in order, padded with NO_TOWN and 0."""
    rows = rows_of(matrix)
    # The bits of a positive float sort as it does, so one key orders by row and by value.
    order = np.argsort((rows.astype(np.int64) << 32) - matrix.data.astype(np.float32).view(np.int32), kind="stable")
    rank = np.arange(matrix.nnz) - matrix.indptr[rows]
    kept = (rank < most) & (matrix.data[order] > 0)
    shape = matrix.shape[0], int(rank[kept].max(initial=0)) + 1
    columns, values = np.full(shape, NO_TOWN, np.int32), np.zeros(shape, np.float32)
    where, order = (rows[kept], rank[kept]), order[kept]
    columns[where], values[where] = matrix.indices[order], matrix.data[order]
    return columns, values


def chunks(size: int, rows: int = CHUNK_ROWS) -> Iterator[slice]:
    """At least one, so that no rows give empty results of the right shape."""
    return (slice(start, min(start + rows, size)) for start in range(0, max(size, 1), rows))


def agreements(places: np.ndarray, others: np.ndarray) -> list[np.ndarray]:
    """At each scale, whether each of a row's `places` agrees with each of its `others`."""
    world = towns()
    cosines = world.points[places] @ world.points[others].transpose(0, 2, 1)
    areas = [area[places][:, :, None] == area[others][:, None] for area in (world.region_group, world.country)]
    return [cosines >= least_cosine(NEAR_KM), cosines >= least_cosine(TOWN_KM), *areas]


def support(candidates: np.ndarray, places: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """By scale, user and candidate, the sum of the chances of the places that agree with it."""
    sizes, masses = (places != NO_TOWN).sum(axis=1), np.zeros((len(SCALES), *candidates.shape), np.float32)
    # Most rows are far shorter than the longest.
    for least, most in ((0, 1), (1, 3), (3, 8), (8, 24), (24, places.shape[1])):
        rows = np.flatnonzero((sizes > least) & (sizes <= most))
        own = candidates[rows, : int((candidates[rows] != NO_TOWN).any(axis=0).nonzero()[0].max(initial=0)) + 1]
        for mass, agrees in zip(masses, agreements(own, places[rows, :most]), strict=True):
            mass[rows, : own.shape[1]] = np.einsum("uct,ut->uc", agrees.astype(np.float32), chances[rows, :most])
    return masses


def best_apart(candidates: np.ndarray, chances: np.ndarray, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The best candidates that are far from each other, and the position of the very best."""
    near = chances[NEAR] * (1 + SIZE_WORTH * np.log10(towns().population[candidates]))
    worth = np.where(candidates == NO_TOWN, -1, near + TOWN_WORTH * chances[CLOSE] + OWN_WORTH * own)
    first, found = worth.argmax(axis=1), np.full((len(worth), MOST_GUESSES), NO_TOWN, np.int32)
    points, rows = towns().points, np.arange(len(worth))
    for rank in range(MOST_GUESSES):
        rows = rows[worth[rows].max(axis=1) >= 0]
        found[rows, rank] = best = candidates[rows, worth[rows].argmax(axis=1)]
        is_far = np.einsum("uci,ui->uc", points[candidates[rows]], points[best]) < least_cosine(NEAR_KM)
        worth[rows] = np.where(is_far, worth[rows], -1)
    return found, first


def guesses_of(beliefs: Beliefs) -> Guesses:
    """By one kind of evidence. A confidence is then the share of the belief that agrees, and is not calibrated."""
    parts = []
    for chunk in chunks(beliefs.shape[0]):
        places, chances = largest(beliefs[chunk], MOST_TOWNS)
        candidates = places[:, :MOST_CANDIDATES]
        masses = support(candidates, places, chances)
        found, first = best_apart(candidates, masses, chances[:, :MOST_CANDIDATES])
        parts.append(Guesses(found, masses[:, np.arange(len(first)), first].T, np.ones(len(first), int)))
    return joined(parts)


def stacked(parts: Iterable[Beliefs]) -> Beliefs:
    return csr_array(vstack(list(parts)))


def joined(parts: list[Guesses]) -> Guesses:
    return Guesses(*map(np.concatenate, zip(*parts, strict=True)))
