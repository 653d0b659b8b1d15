"""Whether a post denies the mood that one of its words names."""

from collections.abc import Sequence

from spacy_geosocial.situation.cues import NEGATIONS, words

# A denial reaches over these and no others, so "can't stop crying" and "no wonder I'm sad" keep their moods.
_PASSED = words(
    """a an the any at all that this so such too very really even quite exactly particularly much more longer overly
    entirely super real ever always actually bit little as be been being am 'm is are was were feel feels feeling felt
    get gets getting got look looks looking seem seems sound sounds have has having had to need reason cause for in of
    with gonna going wanna want make makes making made me us you it"""
)
_DEGREES = words("so more this such")
_ABLE = words("can could")
_CANNOT = words("cant cannot couldnt")


def is_denied(post: Sequence[str], start: int) -> bool:
    """Of the term that begins at this word. Emoji and emoticons stand outside the sentence."""
    before = start - 1
    if before > 1 and post[before] == "or":  # "not scared or worried"
        before -= 2
    while before >= 0 and post[before] in _PASSED:
        before -= 1
    is_reached = before >= 0 and post[before] in NEGATIONS and post[start][0].isalpha()
    return is_reached and not _is_emphasis(post, before, start)


def _is_emphasis(post: Sequence[str], negation: int, start: int) -> bool:
    """As in "never been so happy" and "couldn't be happier"."""
    between, word = post[negation + 1 : start], post[negation]
    compares = post[start].endswith("ier") or not _DEGREES.isdisjoint(between)
    return compares and (word == "never" or word in _CANNOT or (negation > 0 and post[negation - 1] in _ABLE))
