"""A CRF that gives each word a universal part-of-speech tag."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.util import minibatch

from spacy_geosocial import packed
from spacy_geosocial.crf import model as crf_model
from spacy_geosocial.crf.posterior import Posterior
from spacy_geosocial.crf.training import fit
from spacy_geosocial.text import word_classes
from spacy_geosocial.text.tagging.features import TagFeatures

BUNDLED_WEIGHTS = packed.BUNDLED / "english.tagger"
TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()


class WordTagger:
    """Weights, with the word classes that they were fitted to."""

    def __init__(self, weights: Path | bytes, classes: Path | bytes = word_classes.BUNDLED_CLASSES) -> None:
        self.features = _open_features(classes)
        self.model = crf_model.Model(packed.Packed(weights, *crf_model.FORMAT), self.features.describe)

    def tag(self, texts: Sequence[list[str]], hints: np.ndarray | None = None) -> list[str]:
        """The likeliest tag of each word of each text. `hints` is added to their scores, a row to a word."""
        batch = self.features.batch(texts)
        scores = self.model.scores(batch)
        rows = np.zeros(len(scores), bool)
        for start, end in batch.bounds:
            rows[start:end] = True
        if hints is not None:
            scores[rows] += hints
        best = Posterior(scores, self.model.transitions, batch.bounds).marginals.argmax(axis=1)
        return list(map(self.model.labels.__getitem__, best[rows].tolist()))


def fit_tagger(texts: Iterable[list[str]], tags: list[list[str]], settings: Mapping[str, Any]) -> bytes:
    """Weights that go with the bundled word classes."""
    features = _open_features(word_classes.BUNDLED_CLASSES)
    batches = map(features.batch, minibatch(texts, 256))
    return fit(batches, tags, TAGS, features.describe, settings, compact=True)


def _open_features(classes: Path | bytes) -> TagFeatures:
    return TagFeatures(word_classes.WordClasses(packed.Packed(classes, *word_classes.FORMAT)))
