"""Spans as BILOU labels, and back from their probabilities."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np

from spacy_geosocial.crf.posterior import Posterior

LABELS = ["B", "I", "L", "O", "U"]
_BEGIN, _INSIDE, _LAST, _OUTSIDE, _UNIT = range(len(LABELS))
# A span that is open goes on or ends, and no other does. This is added to transitions that were not learned.
FORBIDDEN_TRANSITIONS = np.array([[0.0 if (a in "BI") == (b in "IL") else -30.0 for b in LABELS] for a in LABELS])


def to_labels(length: int, spans: Iterable[tuple[int, int]]) -> list[str]:
    labels = ["O"] * length
    for start, end in spans:
        labels[start:end] = ["U"] if end - start == 1 else ["B", *["I"] * (end - start - 2), "L"]
    return labels


def probable_spans(posterior: Posterior, threshold: float) -> list[tuple[int, int, float]]:
    """The spans that are at least this probable, in order. Of two that overlap, the likelier stays."""
    marginals = posterior.marginals
    found = [(start, start + 1, marginals.item(start, _UNIT)) for start in _where(marginals[:, _UNIT] >= threshold)]
    for start in _where(marginals[:, _BEGIN] >= threshold):
        end, label, still_open = start + 1, _BEGIN, marginals.item(start, _BEGIN)
        while still_open >= threshold:
            following = posterior.next_label(end - 1, label)
            end, label = end + 1, _INSIDE
            if still_open * following[_LAST] >= threshold:
                found.append((start, end, still_open * following[_LAST]))
            still_open *= following[_INSIDE]
    kept, taken = [], set[int]()
    # Rounding hides the last bits, in which matrix products of different sizes may differ.
    for start, end, probability in sorted(found, key=lambda span: -span[2]):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            kept.append((start, end, round(probability, 4)))
    return sorted(kept)


def spans_by_text(
    posterior: Posterior, threshold: float, bounds: Iterable[tuple[int, int]]
) -> list[list[tuple[int, int, float]]]:
    """Each text's probable spans, with offsets from its own start."""
    spans = probable_spans(posterior, threshold)
    return [
        [
            (a - start, b - start, score)
            for a, b, score in spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]
        ]
        for start, end in bounds
    ]


def _where(mask: np.ndarray) -> list[int]:
    return np.flatnonzero(mask).tolist()
