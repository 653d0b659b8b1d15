"""Fits a classifier to a user's classes, with probabilities that mean what they say."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from spacy_geosocial.situation.classifying.fitting import Settings, fit
from spacy_geosocial.situation.classifying.network import Network, pack_classifier, softmax
from spacy_geosocial.situation.classifying.vocabulary import words_in

FOLDS = 4
ENOUGH_HELD_OUT = 400
TEMPERATURES = np.geomspace(0.7, 6, 60)


def fit_classifier(labels: Sequence[str], texts: list[list[str]], targets: np.ndarray, settings: Settings) -> bytes:
    """The temperature suits texts that a fit has not seen. The weights are then fitted to all."""
    read = [tuple(word for token in text for word in words_in(token)) for text in texts]
    counts = Counter(word for words in read for word in set(words))
    vocabulary = Network().vocabulary.including(word for word, count in counts.items() if count > 1)
    # Copies of a text share a fold.
    numbers: dict[tuple[str, ...], int] = {}
    copies = [numbers.setdefault(words, len(numbers)) for words in read]
    folds = np.random.default_rng(settings.seed).permutation(len(numbers))[copies] % FOLDS
    logits, answers = [], list[np.ndarray]()
    for fold in range(FOLDS):
        rest, held = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        if len(rest) and len(held) and len(answers) < ENOUGH_HELD_OUT:
            weights = fit(vocabulary, [texts[row] for row in rest], targets[rest], settings)
            logits += list(Network(pack_classifier(labels, vocabulary, weights)).logits([texts[row] for row in held]))
            answers += list(targets[held])
    temperature = best_temperature(np.array(logits), np.array(answers)) if answers else 1.0
    return pack_classifier(labels, vocabulary, fit(vocabulary, texts, targets, settings), temperature)


def best_temperature(logits: np.ndarray, targets: np.ndarray) -> float:
    return float(max(TEMPERATURES, key=lambda heat: (targets * np.log(softmax(logits / heat) + 1e-9)).sum()))
