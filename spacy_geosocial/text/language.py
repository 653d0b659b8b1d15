"""A cheap guess at whether a post is in English."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from spacy_geosocial.memo import Memo
from spacy_geosocial.text.normalizing.usage import usage

_WORD = re.compile(r"(?<![@#/.\w])[^\W\d_]+\b(?![:/]/)")
FOREIGN_LEAD = 1.3
_LAST_LATIN = "\u024f"


def _vote(word: str) -> tuple[float, float]:
    """What it says for another language, and what it would add if other words said so: it may be a typo or a name."""
    use, is_name = usage().of(word.lower()), word.istitle()
    if word[0] > _LAST_LATIN:
        return (0.3 if is_name else max(1, len(word) / 4)), 0  # some scripts have no spaces
    if use.abroad > max(use.zipf + 1, 4):
        return (0.3 if is_name else 0.6 if len(word) < 4 else 1), 0
    if use.standing or use.zipf > 3.5:
        return (-1 if len(word) > 1 and use.zipf > max(use.abroad + 0.7, 3) else 0), 0
    return (0, 0) if is_name or word.isupper() else (0, 0.5) if word.isascii() else (1, 0)


_votes = Memo(_vote).__getitem__


def is_english(text: str, places: Iterable[Sequence[Any]] = ()) -> bool:
    """In doubt it is, as is a post of names or tags alone. `places`, each a start and an end, are in any language."""
    edges = [0, *(edge for place in places for edge in place[:2]), len(text)]
    votes = [
        _votes(word)
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        for word in _WORD.findall(text, start, end)
    ]
    sure, unsure = map(sum, zip(*votes, strict=True)) if votes else (0, 0)
    return sure + unsure * any(vote > 0.5 for vote, _ in votes) < FOREIGN_LEAD
