"""What a verb or a state is said of, read from the few words around it."""

import re
from collections.abc import Sequence

from spacy_geosocial.situation.concepts import NAME, NOUN, PLACE_NAME
from spacy_geosocial.situation.cues import HEDGES, NEGATIONS, words
from spacy_geosocial.situation.digest import Word
from spacy_geosocial.situation.wording import plain_words

THINGS = (NOUN, NAME, PLACE_NAME)
REACH = 60  # characters
CLAUSE_END = re.compile(
    r"[,;:!?|()\n—–…]|\.(?!\d)|\s-+\s|\b(?:but|while|after|as|because|although|and)\b", re.IGNORECASE
)
_TIMES = words(
    "today tonight tomorrow yesterday morning afternoon evening night day week hour am pm monday tuesday wednesday "
    "thursday friday saturday sunday time"
)
_LOCATIVE = re.compile(r"\s+(?:in|at|near|on|across|over|to|for|from)\s+(?:the\s+)?#?", re.IGNORECASE)
_TO_OBJECT = re.compile(r"\s+(?:(?:the|an?|all|\d[\d,]*)\s+)?#?", re.IGNORECASE)
_GLUE = re.compile(r"\s*#?")


def subject_of(text: str, things: Sequence[Word], start: int) -> list[Word]:
    """The run of nouns before `start` in its clause. In "the bridge at Patan is shut" it is the bridge."""
    before = [word for word in things if start - REACH < word.end <= start]
    if not before or CLAUSE_END.search(gap := text[before[-1].end : start]) or len(gap.split()) > 4:
        return []
    run = _run(text, before)
    while len(run) < len(before) and _LOCATIVE.fullmatch(text, before[-len(run) - 1].end, run[0].start):
        before = before[: -len(run)]
        run = _run(text, before)
    return run


def object_of(text: str, things: Sequence[Word], end: int) -> list[Word]:
    """The run of nouns that follows `end` at once."""
    run: list[Word] = []
    for word in (word for word in things if word.start >= end):
        if not (_GLUE if run else _TO_OBJECT).fullmatch(text, end, word.start):
            break
        run.append(word)
        end = word.end
    return run


def things_of(content: Sequence[Word]) -> list[Word]:
    return [word for word in content if word.kind in THINGS and word.key not in _TIMES]


def _run(text: str, before: Sequence[Word]) -> list[Word]:
    first = len(before) - 1
    while first and _GLUE.fullmatch(text, before[first - 1].end, before[first].start):
        first -= 1
    return list(before[first:])


def lead_up(text: str, start: int) -> list[str]:
    """The words of the clause, up to `start`."""
    return plain_words(CLAUSE_END.split(text[max(start - REACH, 0) : start])[-1])


def is_negated(lead: Sequence[str]) -> bool:
    return not NEGATIONS.isdisjoint(lead[-4:])


def is_hedged(lead: Sequence[str]) -> bool:
    return not HEDGES.isdisjoint(lead[-3:]) or "if" in lead
