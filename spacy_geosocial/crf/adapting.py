"""Moving a trained CRF's weights towards new examples. CRFsuite can only start from nothing."""

from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from spacy_geosocial.crf.features import OFFSETS, Batch, Describe
from spacy_geosocial.crf.model import Model
from spacy_geosocial.crf.posterior import Posterior
from spacy_geosocial.crf.training import stored

MOST_ITERATIONS = 80
TOLERANCE = 1e-5
LEAST_CHANGE = 0.002  # a feature that the model lacks is not added for less


class Lesson(NamedTuple):
    """Each array has a row for each position of the batch."""

    batch: Batch
    scores: np.ndarray  # as they are before any change
    transitions: np.ndarray
    targets: np.ndarray  # the probability that each label should have
    weights: np.ndarray  # the same throughout a text, and 0 between texts


class Design:
    """A batch's features, as two matrices whose product has a row for each position and a column for each weight.

    Kept apart, they hold a word's features once, and not at each of its uses.
    """

    def __init__(self, batch: Batch, describe: Describe) -> None:
        slots, size = len(OFFSETS), len(batch.words)
        self.contexts, by_context = np.unique(batch.contexts, return_inverse=True)
        types: dict[str, int] = {}
        words = np.array([types.setdefault(word, len(types)) for word in batch.words])
        by_word = [len(self.contexts) + np.roll(words, -offset) * slots + slot for slot, offset in enumerate(OFFSETS)]
        columns = np.vstack([by_context.reshape(-1, size), *by_word]).T
        self._uses = _ones(columns.ravel(), np.arange(size + 1) * columns.shape[1])

        # A word's feature has a weight for each slot, which is where the word stands from the token that is scored.
        self.word_weights: dict[tuple[str, int], int] = {}
        numbers, ends = list(range(len(self.contexts))), list(range(len(self.contexts) + 1))
        for groups in map(describe, types):
            for slot, offset in enumerate(OFFSETS):
                for name in (name for group in groups[abs(offset) :] for name in group):
                    numbers.append(
                        self.word_weights.setdefault((name, slot), len(self.contexts) + len(self.word_weights))
                    )
                ends.append(len(numbers))
        self._features = _ones(np.array(numbers), np.array(ends))
        self.size = len(self.contexts) + len(self.word_weights)

    def scores(self, weights: np.ndarray) -> np.ndarray:
        return self._uses @ (self._features @ weights)

    def gradient(self, by_position: np.ndarray) -> np.ndarray:
        return self._features.T @ (self._uses.T @ by_position)


def _ones(columns: np.ndarray, ends: np.ndarray) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(columns)), columns, ends))


def best_changes(design: Design, lesson: Lesson, stiffness: np.ndarray) -> np.ndarray:
    """What to add to each weight. It minimises the cross-entropy plus each change's square times its `stiffness`."""
    bounds, weights = lesson.batch.bounds, lesson.weights[:, None]
    stiffness = stiffness[:, None]
    starts = np.array([start for start, _ in bounds])
    usual = int(lesson.targets.sum(axis=0).argmax())
    # Scaling each weight by its curvature, as it is at the start, saves most of the iterations.
    first = Posterior(lesson.scores, lesson.transitions, bounds).marginals
    scale = (2 * stiffness + design.gradient(weights * (first * (1 - first) + abs(first - lesson.targets) / 4))) ** -0.5

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        changes = flat.reshape(scale.shape) * scale
        scores = lesson.scores + design.scores(changes)
        posterior = Posterior(scores, lesson.transitions, bounds)
        # The log of a text's partition function is any path's score less that path's log-probability.
        partition = scores[:, usual] - np.log(np.maximum(posterior.staying(usual, starts), 1e-300))
        entropy = lesson.weights.dot(partition - (lesson.targets * scores).sum(axis=1))
        gradient = design.gradient(weights * (posterior.marginals - lesson.targets)) + 2 * stiffness * changes
        return entropy + (stiffness * changes**2).sum(), (gradient * scale).ravel()

    origin = np.zeros(scale.size)
    at_origin = loss(origin)[0]

    def gain(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(flat)
        return value - at_origin, gradient

    settings = {"maxiter": MOST_ITERATIONS, "ftol": TOLERANCE, "maxcor": 5}
    found = optimize.minimize(gain, origin, jac=True, method="L-BFGS-B", options=settings)
    return found.x.reshape(scale.shape) * scale


def changed(model: Model, design: Design, changes: np.ndarray) -> bytes:
    """A stored model."""
    file, count = model.file, len(design.contexts)
    word_rows, context_rows = (file.array(name).astype(np.float32) for name in ("word_weights", "context_weights"))
    by_word: dict[str, np.ndarray] = dict(zip(file.meta["word_features"], word_rows[1:], strict=True))
    by_context = dict(zip(file.array("contexts").tolist(), context_rows[1:], strict=True))
    matters = (abs(changes).max(axis=1) >= LEAST_CHANGE).tolist()
    for number, context in enumerate(design.contexts.tolist()):
        if matters[number] or context in by_context:
            by_context[context] = by_context.get(context, context_rows[0]) + changes[number]
    for number, (name, slot) in enumerate(design.word_weights, count):
        if matters[number] or name in by_word:
            by_word.setdefault(name, np.zeros(word_rows.shape[1:], np.float32))[slot] += changes[number]
    return stored(model.labels, file.array("transitions"), by_word, by_context, context_rows[0])
