"""The states that a post says things are in: a bridge is closed, the power is back."""

import re
from collections.abc import Hashable, Iterator, Sequence

from spacy_geosocial.situation.concepts import NOUN, PLACE_NAME
from spacy_geosocial.situation.cues import PARTICLES, SERVICES, STATES, State, is_doubted, words
from spacy_geosocial.situation.digest import Digest, Word
from spacy_geosocial.situation.subjects import (
    clause_around,
    is_asked,
    is_hedged,
    is_negated,
    lead_up,
    object_of,
    place_near,
    subject_of,
    things_of,
)
from spacy_geosocial.situation.wording import plain_words

_STATE = re.compile(
    rf"\b(?!(?:close|back) to\b)(?:{'|'.join(STATES)}|back|(?<=\bno )(?:{'|'.join(sorted(SERVICES))}))\b",
    re.IGNORECASE | re.ASCII,
)
_OF_ONE_PERSON = ("missing", "alive")
_ORDERS = words("warning alert watch order curfew advisory ban evacuation")
_OTHER_TIME = re.compile(r"\b(?:yesterday|earlier|tomorrow|(?:last|next) (?:week|month|year))\b", re.IGNORECASE)
_SCHEDULE = re.compile(r" (?:on \w+day|at \d|at noon|tonight)", re.IGNORECASE)


def states_in(digest: Digest, start: int, end: int) -> Iterator[tuple[Hashable, bool, int]]:
    """Each thing, whether its state holds, and where that is said."""
    text, things = digest.text, None
    for match in _STATE.finditer(text, start, end):
        word, at = match[0].lower(), match.start()
        lead = lead_up(text, at)
        if is_hedged(lead) or is_asked(text, at) or _is_of_another_time(text, match, lead):
            continue
        things = things_of(digest.words) if things is None else things
        state, run = STATES.get(word, State("running", True)), _subject(text, things, match)
        if run and not (state.axis in _OF_ONE_PERSON and run[-1].kind == NOUN):
            axis = "in force" if state.axis == "running" and run[-1].key in _ORDERS else state.axis
            is_denied = is_negated(lead) or is_doubted(digest.wording)
            yield (axis, _named(digest, run, at)), state.holds != is_denied, at


def _is_of_another_time(text: str, match: re.Match[str], lead: Sequence[str]) -> bool:
    """ "was open yesterday", "reopens on Friday". "Closed yesterday" may still be so."""
    is_scheduled = match[0].lower().endswith(("ens", "ses", "mes", "ing"))
    if is_scheduled and _SCHEDULE.match(text, match.end()):
        return True
    is_over = is_scheduled or not {"was", "were"}.isdisjoint(lead[-2:])
    return is_over and bool(_OTHER_TIME.search(text, *clause_around(text, match.start())))


def _subject(text: str, things: Sequence[Word], match: re.Match[str]) -> list[Word]:
    word, at = match[0].lower(), match.start()
    if word in SERVICES:
        return [Word(at, match.end(), NOUN, word)]
    run, following = subject_of(text, things, at), object_of(text, things, match.end())
    if word in PARTICLES:
        return run if run and run[-1].key in SERVICES else []
    if following and (not run or following[0].kind == PLACE_NAME or "the " in text[at : following[0].start]):
        return following
    return run


def _named(digest: Digest, run: Sequence[Word], at: int) -> frozenset[str]:
    """The same for "Kathmandu airport" and "the airport in Kathmandu"."""
    names = [digest.text[word.start : word.end] if word.kind == PLACE_NAME else word.key for word in run]
    if all(word.kind != PLACE_NAME for word in run):
        between = [mention for mention in digest.places if run[-1].end <= mention.start < at]
        if mention := between[0] if between else place_near(digest, at):
            names.append(digest.text[mention.start : mention.end])
    # "Pier 4" is not "Pier 5".
    names += re.findall(r"^ (\d+|[A-Z])\b", digest.text[run[-1].end : run[-1].end + 8])
    return frozenset(plain_words(" ".join(names)))
