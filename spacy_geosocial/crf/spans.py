"""Spans as BILOU labels, and back from their probabilities."""

from collections.abc import Iterable

import numpy as np

from spacy_geosocial.crf.posterior import Posterior

LABELS = ["B", "I", "L", "O", "U"]
_BEGIN, _INSIDE, _LAST, _OUTSIDE, _UNIT = range(len(LABELS))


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


def _where(mask: np.ndarray) -> list[int]:
    return np.flatnonzero(mask).tolist()
