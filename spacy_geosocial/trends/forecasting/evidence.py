"""Choosing kernels, their length scales and their sizes by the marginal likelihood.

All is worked out from the Gram matrix of the basis functions, so a choice costs nothing more for a longer series.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtrs

from spacy_geosocial.trends.forecasting.kernels import CONSTANT, Kernel
from spacy_geosocial.trends.forecasting.noise import Noise
from spacy_geosocial.trends.forecasting.steps import Steps

SIZES = np.geomspace(1e-4, 1e6, 47)  # of a kernel, over the noise's variance
LEVEL_SIZE = 1e4  # the constant's: next to nothing is assumed of the level
LEAST_VARIANCE = 1e-9
NEGLIGIBLE = 1e-4  # of a kernel's variance


class Posterior(NamedTuple):
    """Of the chosen kernels' weights."""

    kernels: Sequence[Kernel]
    priors: list[np.ndarray]  # each kernel's variances
    active: np.ndarray  # the basis functions that have a weight
    weights: np.ndarray
    factor: np.ndarray  # Cholesky's, of their precision

    def at(self, steps: Steps) -> tuple[np.ndarray, np.ndarray]:
        """The mean and the variance of the kernels' sum."""
        basis = _basis(self.kernels, steps)[:, self.active]
        pairs = zip(self.kernels, self.priors, strict=True)
        drift = sum(kernel.drift(steps) @ prior for kernel, prior in pairs if kernel.drift)
        return basis @ self.weights, np.square(_solved(self.factor, basis.T)).sum(axis=0) + drift


class Evidence:
    """A sum of kernels as it is being chosen. Variances are in units of the noise's, which is profiled out."""

    def __init__(self, kernels: Sequence[Kernel], steps: Steps, known: np.ndarray, noise: Noise) -> None:
        self.kernels, self._known, self.noise = kernels, known, noise
        self._basis = _basis(kernels, steps)
        # The last column holds the values.
        self._columns = np.asfortranarray(np.pad(self._basis, ((0, 0), (0, 1))) * known[:, None])
        ends = np.cumsum([kernel.spectra.shape[1] for kernel in kernels])
        self._slots = np.split(np.arange(ends[-1]), ends[:-1])
        self._prior = np.zeros(ends[-1])  # the weights' variances; zero for a kernel that is left out
        self.gains = np.zeros(len(kernels))  # what each adds to the log marginal likelihood of the others
        self._count = int(known.sum())
        self._gram = noise.gram(self._columns, known)[0]
        for kernel, slot in zip(kernels, self._slots, strict=True):
            self._prior[slot] = LEVEL_SIZE * (kernel.name == CONSTANT)

    def observe(self, values: np.ndarray) -> None:
        self._columns[:, -1] = np.where(self._known, values, 0)
        self._gram[-1] = self._gram[:, -1] = self._columns.T @ self.noise.solved(self._columns[:, -1], self._known)

    def choose_kernels(self, combine: bool) -> None:
        """Each in turn gets its best length scale and size given the others, or is left out. Or the best one alone."""
        numbers = [number for number, kernel in enumerate(self.kernels) if kernel.name != CONSTANT]
        if combine:
            for number in numbers:
                self._choose(number)
        elif numbers:
            margins = []
            for number in numbers:
                self._leave_out(numbers)
                self._choose(number)
                margins.append(self.gains[number] - self.kernels[number].price)
            self._leave_out(numbers)
            self._choose(numbers[int(np.argmax(margins))])

    def choose_noise(self) -> None:
        """Climbs over a grid, since each point of it needs a pass over the series."""
        active = np.flatnonzero(self._prior)
        columns, tried = self._columns[:, np.append(active, -1)], {}

        def likelihood(noise: Noise) -> float:
            if noise not in tried:
                gram, log_det = noise.gram(columns, self._known)
                factor = _cholesky(gram[:-1, :-1], self._prior[active])
                left = gram[-1, -1] - np.square(_solved(factor, gram[:-1, -1])).sum()
                tried[noise] = self._profiled(left) - log_det / 2 - np.log(factor.diagonal()).sum()
            return tried[noise]

        best = self.noise
        while (better := max([best, *best.neighbours()], key=likelihood)) != best:
            best = better
        if best != self.noise:
            self.noise, self._gram = best, best.gram(self._columns, self._known)[0]

    def posterior(self) -> Posterior:
        active, factor = self._factor()
        weights = _solved(factor, _solved(factor, self._gram[active, -1]), transposed=True)
        return Posterior(self.kernels, [self._prior[slot] for slot in self._slots], active, weights, factor)

    def fitted(self) -> np.ndarray:
        posterior = self.posterior()
        return self._basis @ np.bincount(posterior.active, posterior.weights, len(self._prior))

    def _leave_out(self, numbers: list[int]) -> None:
        for number in numbers:
            self._prior[self._slots[number]] = self.gains[number] = 0

    def _choose(self, number: int) -> None:
        self._leave_out([number])
        kernel, own = self.kernels[number], np.append(self._slots[number], -1)
        active, factor = self._factor()
        explained = _solved(factor, self._gram[np.ix_(active, own)])
        left = self._gram[np.ix_(own, own)] - explained.T @ explained
        gain, prior = max((self._best_size(left, spectrum) for spectrum in kernel.spectra), key=lambda best: best[0])
        if gain > kernel.price:
            self.gains[number], self._prior[self._slots[number]] = gain, prior

    def _factor(self) -> tuple[np.ndarray, np.ndarray]:
        active = np.flatnonzero(self._prior)
        return active, _cholesky(self._gram[np.ix_(active, active)], self._prior[active])

    def _best_size(self, left: np.ndarray, spectrum: np.ndarray) -> tuple[float, np.ndarray]:
        """`left` is the Gram matrix of a kernel's basis and the values, once the other kernels have had their say."""
        spectrum = spectrum / spectrum.sum()
        kept = np.flatnonzero(spectrum > NEGLIGIBLE)
        roots = np.sqrt(spectrum[kept])
        strengths, axes = np.linalg.eigh(left[np.ix_(kept, kept)] * np.outer(roots, roots))
        spreads = 1 + np.outer(SIZES, strengths.clip(0))
        explained = SIZES * (np.square((roots * left[kept, -1]) @ axes) / spreads).sum(axis=1)
        gains = self._profiled(left[-1, -1] - explained) - self._profiled(left[-1, -1]) - np.log(spreads).sum(1) / 2
        return gains.max(), SIZES[gains.argmax()] * spectrum * (spectrum > NEGLIGIBLE)

    def _profiled(self, squares: np.ndarray) -> np.ndarray:
        return -self._count / 2 * np.log(np.maximum(squares / self._count, LEAST_VARIANCE))


def _basis(kernels: Sequence[Kernel], steps: Steps) -> np.ndarray:
    return np.hstack([kernel.basis(steps) for kernel in kernels])


def _cholesky(gram: np.ndarray, prior: np.ndarray) -> np.ndarray:
    return dpotrf(gram + np.diag(1 / prior), lower=True)[0]


def _solved(factor: np.ndarray, right: np.ndarray, transposed: bool = False) -> np.ndarray:
    return dtrtrs(factor, right, lower=True, trans=transposed)[0]
