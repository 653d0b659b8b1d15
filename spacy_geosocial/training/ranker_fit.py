"""Fitting the ranker's weights: a conditional logit, drawn towards a first guess where the data is thin."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from spacy_geosocial.places.ranker import SOURCES, Evidence, Options
from spacy_geosocial.places.ties import TIES, UNLISTED, ties_between

# In log-odds. A weight that is not here starts at nought.
FIRST_GUESS = {
    **{
        "prominence": 1.5,
        "prominence over 6": 1.0,
        "prominence over 7": 1.5,
        "famous, and apart": 2.0,
        "unlisted": 6.0,
        "unlisted street": 2.5,
        "unlisted building": 2.5,
        "unlisted word": 1.0,
    },
    **{"loose": -1.5, "part": -1.5, "plural": -3.0, "with its region": 4.5, "in its name": 0.5},
    **{"demonym": -2.0, "misspelt": -4.0, "cut short": -3.0},
    **{"code in lower case": -2.0, "name in capitals": -2.0, "wrong spacing": -2.0, "generic name": -4.5},
}
TRAIT_PULL = 4.0
# Many traits are bound up with a corpus's few events, where ties are not.
TIE_PULL = 0.1


class Case(NamedTuple):
    """One mention. Each list has an item for each candidate, and a last one for "none of them"."""

    options: Options
    rows: list[tuple[float, tuple[str, ...]]]
    fixed_scores: np.ndarray
    evidence: list[Evidence]
    right: list[bool]
    weight: float
    noise: float = 1e-12  # for the chance that the label is wrong, so that no weight is bent to fit such a one


def fit(cases: Sequence[Case]) -> dict[str, float]:
    ties = [f"{source}: {tie}" for source in SOURCES for tie in TIES]
    met = {trait for case in cases for _, traits in case.rows for trait in traits}
    names = [*ties, *sorted(met | set(FIRST_GUESS))]
    traits = _trait_table(cases, {name: number for number, name in enumerate(names)})
    chances, shares = _tie_tables(cases, len(names))
    sizes = [len(case.rows) for case in cases]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(cases)), sizes)
    fixed, right = (
        np.concatenate(columns) for columns in zip(*((c.fixed_scores, c.right) for c in cases), strict=True)
    )
    weights, noise = np.array([(case.weight, case.noise) for case in cases]).T
    guess = np.array([FIRST_GUESS.get(name, 0.0) for name in names])
    pull = np.array([TIE_PULL if ":" in name else TRAIT_PULL for name in names])
    # Having nothing to do with another place is what the other ties are measured against.
    bounds = [(0, 0) if name.endswith(": apart") else (-20, 20) for name in names]

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(values)
        gains = 1 + chances @ (odds - 1)
        scores = fixed + traits @ values + shares @ np.log(gains)
        likelihoods = np.exp(scores - np.maximum.reduceat(scores, starts)[owner]) + 1e-300
        shares_of_odds = likelihoods / np.add.reduceat(likelihoods, starts)[owner]
        wanted = np.add.reduceat(shares_of_odds * right, starts)
        slope = (weights / (wanted + noise))[owner] * shares_of_odds * (wanted[owner] - right)
        gradient = traits.T @ slope + odds * (chances.T @ (shares.T @ slope / gains)) + pull * (values - guess)
        return -weights @ np.log(wanted + noise) + pull @ (values - guess) ** 2 / 2, gradient

    best = optimize.minimize(loss, guess, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 400})
    return {name: round(value, 2) for name, value in zip(names, best.x.tolist(), strict=True) if abs(value) >= 0.005}


def _trait_table(cases: Sequence[Case], columns: dict[str, int]) -> sparse.csr_array:
    rows = [row for case in cases for row in case.rows]
    cells = [(number, columns[trait], 1.0) for number, (_, traits) in enumerate(rows) for trait in traits]
    cells += [(number, columns["prominence"], prominence) for number, (prominence, _) in enumerate(rows)]
    row_numbers, column_numbers, values = zip(*cells, strict=True)
    return sparse.csr_array((values, (row_numbers, column_numbers)), (len(rows), len(columns)))


def _tie_tables(cases: Sequence[Case], width: int) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each candidate and piece of evidence, the chance of each tie; and what each such row counts for."""
    blocks, offsets, targets, shares, start = [], [], list[int](), [], 0
    for case in cases:
        size = len(case.rows)
        for source, other, share in case.evidence:
            block = np.zeros((size, len(TIES)))
            ties = ties_between(case.options.spots, other.spots)
            np.add.at(block, (np.arange(size - 1)[:, None], ties), other.chances[:-1])
            block[-1, UNLISTED] = 1 - other.chances[-1]
            blocks.append(block)
            offsets += [SOURCES.index(source) * len(TIES)] * size
            targets += range(start, start + size)
            shares += [share] * size
        start += size
    cells = sparse.coo_array(np.concatenate(blocks))
    chances = sparse.csr_array(
        (cells.data, (cells.row, cells.col + np.array(offsets)[cells.row])), (len(shares), width)
    )
    return chances, sparse.csr_array((shares, (targets, range(len(shares)))), (start, len(shares)))
