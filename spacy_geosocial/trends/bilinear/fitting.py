"""y = u X w + b, by fixing each side in turn, with the penalty that does best on the latest periods."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from spacy_geosocial.trends.bilinear.design import Design
from spacy_geosocial.trends.bilinear.penalty import Groups, Penalty
from spacy_geosocial.trends.bilinear.solver import solve
from spacy_geosocial.trends.bilinear.starts import strongest_authors
from spacy_geosocial.trends.bilinear.tensor import Tensor

ALPHAS = tuple(0.4 * 0.7**step for step in range(11))
HELD_OUT_SHARE = 0.25
FEWEST_PERIODS_TO_CHOOSE = 12
PATIENCE = 2  # weaker penalties that may fail to do better before the search ends
LEAST_GAIN = 1.5  # over the mean on the held-out periods, in standard errors
SETTLED = 0.02  # a change in the fitted values, in standard deviations of the outputs


@dataclass(frozen=True)
class Settings:
    alphas: Sequence[float]
    l1_ratio: float
    max_iter: int
    tol: float
    allowed: np.ndarray  # outputs by authors
    weighs_authors: bool = True
    author_groups: Groups | None = None
    word_groups: Groups | None = None


class Fit(NamedTuple):
    """Each array has a row for each output."""

    authors: np.ndarray
    words: np.ndarray
    intercepts: np.ndarray
    alpha: float
    weighs_authors: bool
    rounds: int = 0
    held_out: np.ndarray | None = None  # the mean squared errors of the fit that chose the penalty

    def predict(self, tensor: Tensor) -> np.ndarray:
        return tensor.products(self.authors, self.words) + self.intercepts


def fit_outputs(tensor: Tensor, y: np.ndarray, settings: Settings) -> Fit:
    """`y` is periods by outputs. They share one penalty, so each is put at unit variance meanwhile."""
    mean, deviation = y.mean(axis=0), y.std(axis=0)
    deviation[deviation <= 1e-12 * np.abs(mean)] = 1
    standard = (y - mean) / deviation
    if tensor.periods >= FEWEST_PERIODS_TO_CHOOSE:
        start = _chosen(tensor, standard, settings)
    else:
        start = _start(tensor, settings.allowed, settings.alphas[0], settings.weighs_authors)
    fit = _alternate(tensor, standard, start, settings)
    # u and w could trade any factor, so the heaviest author gets 1 and the words carry the units.
    heaviest = np.take_along_axis(fit.authors, np.abs(fit.authors).argmax(axis=1, keepdims=True), axis=1)
    authors = fit.authors / np.where(heaviest, heaviest, 1)
    words = fit.words * heaviest * deviation[:, None]
    held_out = (np.nan if fit.held_out is None else fit.held_out) * deviation**2
    return fit._replace(authors=authors, words=words, intercepts=fit.intercepts * deviation + mean, held_out=held_out)


def _start(tensor: Tensor, authors: np.ndarray, alpha: float, weighs_authors: bool) -> Fit:
    outputs = len(authors)
    return Fit(authors.astype(float), np.zeros((outputs, tensor.words)), np.zeros(outputs), alpha, weighs_authors)


def _chosen(tensor: Tensor, y: np.ndarray, settings: Settings) -> Fit:
    """Of all starts and penalties, the fit to the earlier periods that estimates the later ones best."""
    cut = round(tensor.periods * (1 - HELD_OUT_SHARE))
    earlier, later = tensor.split(cut)
    is_free = len(settings.alphas) > 1
    starts = []
    if settings.weighs_authors:
        starts += [(settings.allowed, True), (strongest_authors(earlier, _centred(y[:cut]), settings.allowed), True)]
    if is_free or not starts:
        # Where very many authors each add a little, no weights that can be learned beat equal ones.
        starts.append((settings.allowed, False))
    tried: list[tuple[np.ndarray, Fit]] = []
    for authors, weighs_authors in starts:
        least, failures = np.inf, 0
        for alpha in settings.alphas:
            fit = _alternate(earlier, y[:cut], _start(tensor, authors, alpha, weighs_authors), settings)
            errors = (fit.predict(later) - y[cut:]) ** 2
            tried.append((errors, fit))
            if fit.words.any():
                least, failures = (errors.mean(), 0) if errors.mean() < least else (least, failures + 1)
            if failures == PATIENCE:
                break
    errors, best = min(tried, key=lambda trial: trial[0].mean())
    # The best of many fits beats the mean by chance, so it must do so by a margin.
    errors_of_mean = (y[cut:] - y[:cut].mean(axis=0)) ** 2
    gain = (errors_of_mean - errors).mean(axis=1)
    is_chance = is_free and gain.mean() <= LEAST_GAIN * gain.std(ddof=1) / len(gain) ** 0.5
    if is_chance or not best.words.any():
        best = _start(tensor, settings.allowed, np.inf if is_free else best.alpha, settings.weighs_authors)
        errors = errors_of_mean
    return best._replace(held_out=errors.mean(axis=0))


def _alternate(tensor: Tensor, y: np.ndarray, start: Fit, settings: Settings) -> Fit:
    targets, authors, words = _centred(y), start.authors, start.words
    for_words = Penalty(start.alpha, settings.l1_ratio, settings.word_groups)
    for_authors = replace(for_words, groups=settings.author_groups)
    learned = authors * words.any()  # weights that are only a start would put every author in the working set
    before = np.zeros_like(targets)
    for rounds in range(1, settings.max_iter + 1) if np.isfinite(start.alpha) else ():
        design = Design([tensor.by_author.summed(u) for u in authors])
        words, intercepts, fitted = solve(design, targets, for_words, words, settings.tol)
        if start.weighs_authors and words.any():
            design = Design([tensor.by_word.summed(w) for w in words], settings.allowed)
            authors, intercepts, fitted = solve(design, targets, for_authors, learned, settings.tol)
        if not (authors.any() and words.any()):
            break
        if not start.weighs_authors or np.std(fitted - before) <= SETTLED or rounds == settings.max_iter:
            return start._replace(authors=authors, words=words, intercepts=intercepts + y.mean(axis=0), rounds=rounds)
        learned, before = authors, fitted
    authors = np.zeros_like(authors) if settings.weighs_authors else authors
    return start._replace(authors=authors, words=np.zeros_like(words), intercepts=y.mean(axis=0), rounds=1)


def _centred(y: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray((y - y.mean(axis=0)).T)
