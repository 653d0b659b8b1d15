"""Fitting a CRF with CRFsuite, and keeping only its weights."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from spacy_geosocial import packed
from spacy_geosocial.crf.features import OFFSETS, Batch, Describe
from spacy_geosocial.crf.model import FORMAT
from spacy_geosocial.crf.spans import FORBIDDEN_TRANSITIONS
from spacy_geosocial.errors import needing_extra

UNSEEN_LABEL_SCORE = -3.0  # for each template
SLIGHT_WEIGHT = 0.25
_CONTEXT = "c"


def fit(
    batches: Iterable[Batch],
    answers: list[list[str]],
    labels: list[str],
    describe: Describe,
    settings: Mapping[str, Any],
    compact: bool = False,
    chain: bool = True,
) -> bytes:
    """A stored model. `answers` holds each text's labels, and `settings` go to `sklearn_crfsuite.CRF`.

    A `compact` model, for many labels, has half-precision weights and leaves out the features that weigh little.
    Without the `chain`, each word is fitted alone, which is maximum entropy; the labels must then be BILOU.
    """
    with needing_extra("train", "training"):
        from sklearn_crfsuite import CRF

    crf = CRF(algorithm="lbfgs", all_possible_transitions=True, **{"all_possible_states": True, **settings})
    attributes = _Attributes(describe)
    texts = (text for batch in batches for text in attributes.of(batch))
    if chain:
        crf.fit(texts, answers)
    else:
        crf.fit(([word] for text in texts for word in text), [[label] for answer in answers for label in answer])

    column = {label: number for number, label in enumerate(labels)}
    transitions = np.zeros((len(labels), len(labels)), np.float32)
    for (before, after), weight in crf.transition_features_.items():
        transitions[column[before], column[after]] = weight
    if not chain:
        transitions[:] = FORBIDDEN_TRANSITIONS
    by_word: dict[str, np.ndarray] = {}
    by_context: dict[int, np.ndarray] = {}
    word_shape = len(OFFSETS), len(labels)
    names = list(attributes.numbers)
    for (number, label), weight in crf.state_features_.items():
        if number.startswith(_CONTEXT):
            by_context.setdefault(int(number[1:]), np.zeros(len(labels)))[column[label]] = weight
        else:
            slot, name = names[int(number)]
            by_word.setdefault(name, np.zeros(word_shape))[slot, column[label]] = weight
    if compact:
        by_word = {name: row for name, row in by_word.items() if abs(row).max() >= SLIGHT_WEIGHT}
        by_context = {context: row for context, row in by_context.items() if abs(row).max() >= SLIGHT_WEIGHT}
    # CRFsuite knows only the labels that it has met. A small corpus may lack one, which must then never win.
    unseen = [column[label] for label in labels if label not in crf.classes_]
    no_context = np.zeros(len(labels))
    for row in (no_context, *by_context.values()):
        row[unseen] = UNSEEN_LABEL_SCORE
    return stored(labels, transitions, by_word, by_context, no_context, np.float16 if compact else np.float32)


def stored(
    labels: list[str],
    transitions: np.ndarray,
    by_word: Mapping[str, np.ndarray],
    by_context: Mapping[int, np.ndarray],
    no_context: np.ndarray,
    precision: type = np.float32,
) -> bytes:
    """`no_context` is the weight of any context that is not listed."""
    parts: dict[str, np.ndarray] = {
        "transitions": transitions,
        "word_weights": np.array([np.zeros((len(OFFSETS), len(labels))), *by_word.values()], precision),
        "context_weights": np.array([no_context, *by_context.values()], precision),
        "contexts": np.array(list(by_context), np.uint32),
    }
    return packed.pack(*FORMAT, {"labels": labels, "word_features": list(by_word)}, parts)


class _Attributes:
    """Features as CRFsuite gets them. They are numbered: its dump of the weights cannot hold every character."""

    def __init__(self, describe: Describe) -> None:
        self.numbers: dict[tuple[int, str], str] = {}
        self._describe = describe
        self._of_word = cache(self._number_word)

    def of(self, batch: Batch) -> Iterator[list[list[str]]]:
        contexts = batch.contexts.T.tolist()
        words = list(map(self._of_word, batch.words))
        for start, end in batch.bounds:
            yield [
                [f"{_CONTEXT}{context}" for context in contexts[position]]
                + [number for slot, offset in enumerate(OFFSETS) for number in words[position + offset][slot]]
                for position in range(start, end)
            ]

    def _number_word(self, word: str) -> list[list[str]]:
        groups = self._describe(word)
        return [
            [self._number(slot, name) for group in groups[abs(offset) :] for name in group]
            for slot, offset in enumerate(OFFSETS)
        ]

    def _number(self, slot: int, name: str) -> str:
        return self.numbers.get((slot, name)) or self.numbers.setdefault((slot, name), str(len(self.numbers)))
