"""A cheap guess at whether a post is in English."""

import re

from spacy_geosocial.memo import Memo
from spacy_geosocial.text.normalizing.usage import usage

_WORD = re.compile(r"(?<![@#/.\w])[^\W\d_]+\b(?![:/]/)")
_LAST_LATIN = "\u024f"


def _vote(word: str) -> float:
    use, is_name = usage().of(word.lower()), word.istitle()
    if word[0] > _LAST_LATIN:
        return max(1, len(word) / 4)  # some scripts have no spaces
    if use.abroad > max(use.zipf + 1, 4):
        return 0.3 if is_name else 1
    if use.standing or use.zipf > 3.5:
        return -1 if len(word) > 1 and use.zipf > max(use.abroad + 0.7, 3) else 0
    return 0 if is_name or word.isupper() else 0.5 if word.isascii() else 1


_votes = Memo(_vote).__getitem__


def is_english(text: str) -> bool:
    """In doubt it is, as is a post of names or tags alone."""
    return sum(map(_votes, _WORD.findall(text))) < 1.2
