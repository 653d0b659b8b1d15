"""Authors' weights to begin with. The problem is convex in each side, and not in both, so the start matters."""

import numpy as np

from spacy_geosocial.trends.bilinear.design import FEWEST_PERIODS
from spacy_geosocial.trends.bilinear.tensor import Tensor

STRONGEST_PAIRS = 30
AUTHORS_AT_ONCE = 500


def strongest_authors(tensor: Tensor, targets: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """For a few voices that the crowd drowns: those whose use of some one word follows an output best."""
    firsts = range(0, tensor.authors, AUTHORS_AT_ONCE)
    blocks = [_strongest_pairs(tensor, targets, allowed, slice(first, first + AUTHORS_AT_ONCE)) for first in firsts]
    start = np.zeros(allowed.shape)
    for weights, of_output in zip(start, zip(*blocks, strict=True), strict=True):
        authors, strengths = np.hstack(of_output)
        best = _best(strengths)
        np.add.at(weights, authors[best].astype(int), strengths[best])
    return start


def _strongest_pairs(tensor: Tensor, targets: np.ndarray, allowed: np.ndarray, block: slice) -> list[np.ndarray]:
    """For each output, two rows: the authors of its best pairs of author and word, and their squared correlations."""
    side = tensor.by_author
    entries = side.entries[block].tocoo()
    word, period = np.searchsorted(side.first_cells, entries.col, "right"), side.period_of_cell[entries.col]
    # The entries are sorted by author and word, so each pair is one run.
    opens = (np.diff(entries.row, prepend=-1) != 0) | (np.diff(word, prepend=-1) != 0)
    pair, author = np.cumsum(opens) - 1, entries.row[opens] + block.start
    squares = np.bincount(pair, entries.data**2)
    spread = squares - np.bincount(pair, entries.data) ** 2 / tensor.periods
    usable = (np.bincount(pair) >= FEWEST_PERIODS) & (spread > 1e-6 * squares)
    found = []
    for target, may in zip(targets, allowed, strict=True):
        kept = usable & may[author]
        strengths = np.bincount(pair, entries.data * target[period])[kept] ** 2 / spread[kept]
        best = _best(strengths)
        found.append(np.array([author[kept][best], strengths[best]]))
    return found


def _best(strengths: np.ndarray) -> np.ndarray:
    return np.argsort(-strengths, kind="stable")[:STRONGEST_PAIRS]
