"""The one form in which features reach both training and scoring.

A word's features depend on the word alone, so they are weighed once for each word type and seen by its neighbours.
Whatever depends on the position is a context: a few values of nearby tokens, hashed together into one feature.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

REACH = 2
OFFSETS = range(-REACH, REACH + 1)
GAP = ""  # the word that stands between the texts of a batch
GAPS = 3  # no feature looks further than this, so none sees into the next text
CONTEXT_BITS = 20

# A word's features in three lists: those seen only by itself, those seen one token away too, and two away.
Describe = Callable[[str], Sequence[list[str]]]


class Batch(NamedTuple):
    """Texts laid end to end, with gaps before each and after the last."""

    words: list[str]
    contexts: np.ndarray  # a row for each template, and a column for each word
    bounds: list[tuple[int, int]]  # where each text starts and ends
    codes: np.ndarray  # what the contexts were made of: a row for each field


def lay_out(texts: Iterable[list[str]]) -> tuple[list[str], list[tuple[int, int]]]:
    words, bounds = [GAP] * GAPS, []
    for text in texts:
        bounds.append((len(words), len(words) + len(text)))
        words += text
        words += [GAP] * GAPS
    return words, bounds


@cache
def code(value: str) -> int:
    """A number for one of a field's few values, the same on every machine."""
    return int.from_bytes(blake2b(value.encode(), digest_size=8).digest())


class Templates:
    """Each template names some fields and where they are read: "cue-1 case" is the cue before a token and its case."""

    def __init__(self, fields: Sequence[str], templates: Sequence[str]) -> None:
        terms = [(template, term) for template in templates for term in template.split()]
        names = [term.rstrip("+-0123456789") for _, term in terms]
        self._fields = [fields.index(name) for name in names]
        self._offsets = [int(term[len(name) :] or 0) for name, (_, term) in zip(names, terms, strict=True)]
        if max(map(abs, self._offsets)) > GAPS:
            raise ValueError(f"a template may look {GAPS} tokens away at most")
        self._factors = np.array([[code(f"{template}: {term}") | 1] for template, term in terms], np.uint64)
        self._ends = np.cumsum([len(template.split()) for template in templates]).tolist()

    def apply(self, codes: np.ndarray) -> np.ndarray:
        """`codes` has a row for each field. The result is a batch's `contexts`."""
        size = codes.shape[1]
        padded = np.zeros((len(codes), size + 2 * GAPS), np.uint64)
        padded[:, GAPS:-GAPS] = codes
        places = zip(self._fields, self._offsets, strict=True)
        terms = np.array([padded[field, GAPS + offset : GAPS + offset + size] for field, offset in places])
        terms *= self._factors
        sums = np.array([terms[start:end].sum(axis=0) for start, end in pairwise([0, *self._ends])])
        return (sums >> np.uint64(64 - CONTEXT_BITS)).astype(np.intp)
