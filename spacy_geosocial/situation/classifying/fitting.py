"""Fits the classifier's weights by gradient descent, in NumPy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from spacy_geosocial.situation.classifying.network import PAIR_BITS, WINDOW, Batch, Weights, softmax
from spacy_geosocial.situation.classifying.vocabulary import GAP, Vocabulary

BATCH = 64


class Settings(NamedTuple):
    filters: int = 128
    epochs: int = 8
    least_steps: int = 300  # a small corpus gets more epochs
    rate: float = 0.003
    term_rate: float = 0.03  # much higher, and the terms learn a small corpus before the filters do
    word_dropout: float = 0.1
    dropout: float = 0.3
    seed: int = 0


def fit(
    vocabulary: Vocabulary,
    texts: Sequence[Sequence[str]],
    targets: np.ndarray,
    settings: Settings,
    shift: np.ndarray | None = None,
) -> Weights:
    """`targets` has each text's probability of each class, times the text's weight.

    A text's `shift` is added to its logits while fitting, for the bias of its corpus.
    """
    chance = np.random.default_rng(settings.seed)
    encoded = [vocabulary.encode([text])[1:] for text in texts]
    size = np.float32(np.sqrt(np.square(vocabulary.vectors, dtype=np.float32).mean()))
    inputs, classes = WINDOW * vocabulary.vectors.shape[1], targets.shape[1]
    filters = chance.normal(0, 0.5 / np.sqrt(inputs), (inputs, settings.filters)).astype(np.float32)
    thresholds, bias = np.zeros(settings.filters, np.float32), np.zeros(classes, np.float32)
    head = np.zeros((settings.filters, classes), np.float32)
    terms = np.zeros(((1 << PAIR_BITS) + len(vocabulary.vectors), classes), np.float32)
    dense, sparse = _Adam([filters, thresholds, head, bias]), _Adagrad(terms)
    per_epoch = -(-len(texts) // BATCH)
    epochs = max(settings.epochs, -(-settings.least_steps // per_epoch))
    batches = [part for _ in range(epochs) for part in np.array_split(chance.permutation(len(texts)), per_epoch)]
    for step, chosen in enumerate(batches):
        rows = np.concatenate([[GAP], *(encoded[number] for number in chosen)])
        batch = Batch(rows[(rows == GAP) | (chance.random(len(rows)) >= settings.word_dropout)], vocabulary.vectors)
        responses = batch.windows @ (filters / size)
        highest = batch.highest(responses)
        kept = (highest > thresholds) & (chance.random(highest.shape) >= settings.dropout)
        gate = kept / np.float32(1 - settings.dropout)
        found = (highest - thresholds) * gate
        wanted = targets[chosen]
        logits = found @ head + batch.sum_of_terms(terms) + bias
        guessed = softmax(logits if shift is None else logits + shift[chosen])
        error = (guessed * wanted.sum(1, keepdims=True) - wanted).astype(np.float32)
        to_found = error @ head.T * gate
        to_responses = (responses == highest.repeat(batch.lengths, 0)) * to_found.repeat(batch.lengths, 0)
        left = 1 - step / len(batches)
        gradients = [batch.windows.T @ to_responses, -to_found.sum(0), found.T @ error, error.sum(0)]
        dense.step(gradients, settings.rate * left)
        to_terms = (error / np.sqrt(batch.lengths, dtype=np.float32)[:, None]).repeat(batch.lengths, 0)
        sparse.step(
            np.append(batch.pairs, batch.words + (1 << PAIR_BITS)), np.tile(to_terms, (2, 1)), settings.term_rate * left
        )
    return Weights(filters / size, thresholds, head, terms, bias)


class _Adam:
    def __init__(self, arrays: list[np.ndarray]) -> None:
        self.states = [(array, np.zeros_like(array), np.zeros_like(array)) for array in arrays]
        self.steps = 0

    def step(self, gradients: list[np.ndarray], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for (array, mean, square), gradient in zip(self.states, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            array -= rate * mean / (np.sqrt(square) + 1e-6)


class _Adagrad:
    """Touches only the rows that a batch has."""

    def __init__(self, table: np.ndarray) -> None:
        self.table = table
        self.squares = np.full(len(table), 0.01, np.float32)

    def step(self, rows: np.ndarray, gradients: np.ndarray, rate: float) -> None:
        order = rows.argsort(kind="stable")
        distinct, starts = np.unique(rows[order], return_index=True)
        sums = np.add.reduceat(gradients[order], starts)
        self.squares[distinct] += np.square(sums).mean(1)
        self.table[distinct] -= rate * sums / np.sqrt(self.squares[distinct])[:, None]
