"""What a verb or a state is said of, read from the few words around it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

from spacy_geosocial.situation.concepts import NAME, NOUN, PLACE_NAME
from spacy_geosocial.situation.cues import HEDGES, NEGATIONS, words
from spacy_geosocial.situation.digest import Digest, Mention, Word
from spacy_geosocial.situation.wording import plain_words

THINGS = (NOUN, NAME, PLACE_NAME)
REACH = 60  # characters
LONGEST_RUN = 6
CLAUSE_END = re.compile(
    r"[;:!?|()\n—–…]|,(?!\d)|\.(?!\d)|\s-+\s|\b(?:but|while|after|as|because|although|and)\b", re.IGNORECASE
)
_TIMES = words(
    "today tonight tomorrow yesterday morning afternoon evening night day week hour am pm monday tuesday wednesday "
    "thursday friday saturday sunday time"
)
_LOCATIVE = re.compile(
    r"\s+(?:in|at|near|on|across|over|to|for|from|of|behind|beside|by|with)\s+(?:the\s+)?#?", re.IGNORECASE
)
_TO_OBJECT = re.compile(r"\s+(?:(?:the|an?|all|\d[\d,]*)\s+)?#?", re.IGNORECASE)
_ASKS = re.compile(r"[^.!?\n]{0,200}\?")
_OPENS_A_QUESTION = re.compile(r"(?<!and)(?<!but)\s*(?:is|are|has|does any\w+ know)\s", re.IGNORECASE)
_END = attrgetter("end")
_GLUE = re.compile(r"\s*#?")


def subject_of(text: str, things: Sequence[Word], start: int) -> list[Word]:
    """The run of nouns before `start` in its clause. In "the bridge at Patan is shut" it is the bridge."""
    before = list(things[bisect_right(things, start - REACH, key=_END) : bisect_right(things, start, key=_END)])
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
    first = bisect_right(things, end, key=_END)
    for word in things[first : first + LONGEST_RUN]:
        if not (_GLUE if run else _TO_OBJECT).fullmatch(text, end, word.start):
            break
        run.append(word)
        end = word.end
    return run


def clause_around(text: str, at: int) -> tuple[int, int]:
    start = max(at - 2 * REACH, 0)
    start = max((mark.end() for mark in CLAUSE_END.finditer(text, start, at)), default=start)
    mark = CLAUSE_END.search(text, at + 1, at + 2 * REACH)
    return start, mark.start() if mark else min(len(text), at + 2 * REACH)


def places_in_clause(digest: Digest, at: int) -> list[Mention]:
    start, end = clause_around(digest.text, at)
    return digest.places[bisect_right(digest.places, start, key=_END) : bisect_right(digest.places, end, key=_END)]


def place_near(digest: Digest, at: int) -> Mention | None:
    """The next place in the clause, else the last before it, else the post's first."""
    near = places_in_clause(digest, at)
    return next(chain((mention for mention in near if mention.start >= at), reversed(near), digest.places), None)


def is_asked(text: str, at: int) -> bool:
    return bool(_ASKS.match(text, at) or _OPENS_A_QUESTION.match(text, clause_around(text, at)[0]))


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
