"""Label propagation, as a random walk that ends at a known home."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.users.beliefs import Beliefs, beliefs_of, chunks, no_beliefs, pruned, rows_of, scaled, stacked
from spacy_geosocial.users.network.ties import weighted
from spacy_geosocial.users.towns import NO_TOWN, km_apart, towns
from spacy_geosocial.users.user import NEAR_KM

# Each node keeps only its likeliest patches: as many as this many products a step allow, within these bounds.
WORK, LEAST_PARTS, MOST_PARTS = 300_000_000, 12, 100
CHUNK_ROWS = 20_000
DOUBT = 0.2  # the weight of a tie to nowhere that everyone has, so that few ties give little confidence
LEAST_CHANCE = 1e-6


@dataclass
class Walk:
    steps: int = 6
    celebrity: float = 50.0
    absorption: float = 0.6  # the chance of ending at a known home that is passed
    seed_weight: float = 0.1  # as a number of ties
    outsider: float = 0.7  # the weight of a tie to someone who is no user
    others_only: bool = False  # what a user's own evidence says, at once or by way of a friend, is left out

    def beliefs(self, ties: csr_array, known: np.ndarray, rows: np.ndarray, seeds: Beliefs | None = None) -> Beliefs:
        """Where walks from these users end. One may also end at what `seeds` hold of a user whom it passes."""
        if not (self.steps >= 1 and self.celebrity > 0 and 0 < self.absorption <= 1 and self.seed_weight >= 0):
            raise GeosocialError("steps, celebrity and absorption must be over 0, and absorption at most 1")
        size, homes = ties.shape[0], np.flatnonzero(known != NO_TOWN)
        moves = weighted(ties, self.celebrity)
        trust = np.where(np.arange(size) < len(known), 1, self.outsider).astype(np.float32)
        trust[homes] = _locality(ties, known, homes)
        moves.data *= trust[moves.indices]
        seeds = _grown(no_beliefs(0) if seeds is None else seeds, size)
        totals = moves.sum(axis=1) + self.seed_weight * seeds.sum(axis=1) + DOUBT
        moves, seeds = scaled(moves, 1 / totals), scaled(seeds, self.seed_weight / totals)

        goes_on = np.ones(size, np.float32)
        goes_on[homes] -= self.absorption
        ends = beliefs_of(homes, known[homes], 1 - goes_on[homes], size)
        parts = int(np.clip(WORK / max(ties.nnz, 1), LEAST_PARTS, MOST_PARTS))
        patch_ends, patch_seeds = _by_patch(ends), pruned(_by_patch(seeds), parts)
        onward, reached = scaled(patch_seeds, goes_on), no_beliefs(size)
        for _ in range(self.steps - 1):
            reached = onward + patch_ends
            found = (pruned(_step(moves[part], reached, patch_seeds[part]), parts) for part in chunks(size, CHUNK_ROWS))
            onward = scaled(stacked(found), goes_on)
        own = scaled(reached, -(moves.multiply(moves.T) @ goes_on)) if self.others_only else seeds
        # The last step is by town, so that a home can be that of a friend.
        reached = onward + ends
        last = (_step(moves[rows[part]], reached, own[rows[part]]) for part in chunks(len(rows), CHUNK_ROWS))
        return stacked(pruned(part.multiply(part > LEAST_CHANCE), 2 * parts) for part in last)


def _step(moves: csr_array, reached: Beliefs, own: Beliefs) -> Beliefs:
    """Adding nothing takes half as long as the product."""
    return moves @ reached + own if own.nnz else moves @ reached


def _grown(beliefs: Beliefs, size: int) -> Beliefs:
    return stacked([beliefs, no_beliefs(size - beliefs.shape[0])])


def _by_patch(beliefs: Beliefs) -> Beliefs:
    return beliefs_of(rows_of(beliefs), towns().lead[beliefs.indices], beliefs.data, beliefs.shape[0])


def known_pairs(ties: csr_array, known: np.ndarray, homes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each tie between known homes, from both its ends: the end's position in `homes`, and its length in km."""
    among, points = ties[homes][:, homes], towns().points[known[homes]]
    ends = rows_of(among)
    lengths = [km_apart(points[ends[part]], points[among.indices[part]]) for part in chunks(among.nnz, 1_000_000)]
    return ends, np.concatenate(lengths)


def _locality(ties: csr_array, known: np.ndarray, homes: np.ndarray) -> np.ndarray:
    """How many times the usual share of a user's known friends live near them. One who has moved tells little."""
    ends, km = known_pairs(ties, known, homes)
    usual = ((km <= NEAR_KM).sum() + 1) / (len(km) + 1)
    near, friends = np.bincount(ends, km <= NEAR_KM, len(homes)), np.bincount(ends, minlength=len(homes))
    return (near / usual + 2) / (friends + 2)
