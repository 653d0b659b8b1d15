"""Which posts ask for help, and for what. A post is read a sentence at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.report import need_cues as cues

URGENCY = {"Rescue": 10, "Medical": 8, "Missing": 6, "Help": 5, "Water": 4, "Food": 4, "Shelter": 4, "Supplies": 2}
VULNERABLE, REPORTED = 1.5, 0.5  # what the urgency is multiplied by
URGENT_CLASSES = ("urgent_needs", "missing_trapped_found")
LIKELY = 0.5  # the classifier's belief in those two, at which a vague plea is a request
POSSIBLE = 0.15  # the same, for an address with a plea
UNLIKELY = 0.9  # and its belief in mere talk, at which even a clear one is not
IDLE = 0.6  # the same, for one that has no place, no danger and no "please"
REACH = 60  # characters from "need" to the thing that is needed

_TALK = ("not_related", "sympathy_support")
_OF_LIFE = ("Rescue", "Medical", "Missing", "Help")
_NOT_WORDS = re.compile(r"https?://\S+|\brt\b|\b\w++@[\w.-]+|@\w+:?|[#\"“”*]")
_OFFER = re.compile(r"(?:^|(?<=[.!?] ))need [^.!?]{0,60}\?")
_SENTENCE_END = re.compile(r"(?<!\bst)(?<!\brd)(?<!\bave)[.!?;]+(?:\s+|$)|\n+")
_END_OF_THINGS = re.compile(r" (?:in|at|from|after|as|because|near|due|to) (?!stay|sleep|be )")


class Request(NamedTuple):
    needs: tuple[str, ...]  # the most urgent first
    urgency: float
    is_own_case: bool  # it is about particular people, whom another post from the same town need not mean


def request_in(record: Annotated) -> Request | None:
    """A user's correction of the class outweighs the words."""
    classes = record["analysis"].get("classes", {})
    scores, is_corrected = classes.get("scores", {}), classes.get("corrected", False)
    text = _NOT_WORDS.sub("", record["text"].lower().replace("’", "'").replace("&amp;", "&")).strip()
    text = _OFFER.sub("", text)
    belief = sum(scores.get(name, 0) for name in URGENT_CLASSES)
    if not (belief if is_corrected else cues.HINT.search(text)):
        return None
    is_reachable = bool(cues.ADDRESS.search(text) or cues.PHONE.search(text))
    talk = sum(scores.get(name, 0) for name in _TALK)
    is_grounded = record["analysis"]["places"] or cues.DANGER.search(text) or cues.HURRY.search(text)
    is_joke = cues.JOKE.search(text) and not (belief >= LIKELY and (is_grounded or is_corrected))
    is_at_risk = belief >= LIKELY or cues.HURRY.search(text) or cues.BESET.search(text)
    is_sighting = cues.SIGHTING.search(text) and not is_at_risk
    is_idle = is_joke or is_sighting or talk > (UNLIKELY if is_grounded else IDLE)
    if is_idle and not is_reachable:
        return None
    needs = _needs_of(text, belief >= LIKELY, is_reachable)
    if is_call := belief >= POSSIBLE and _is_call_for_rescue(text, belief >= LIKELY, is_reachable):
        needs = ("Rescue", *(need for need in needs if need not in ("Rescue", "Help")))
    if (is_corrected and classes["label"] == "urgent_needs") or (belief >= POSSIBLE and _is_bare_call(text)):
        needs = needs or ("Help",)
    if not needs or (not is_corrected and (cues.OVER.search(text) or (not is_call and cues.MONEY.search(text)))):
        return None
    is_plea = is_corrected or is_call or is_reachable or bool(cues.PLEA.search(text))
    is_news = cues.NEWS.search(text)
    if not is_plea and cues.SAYS_NEED.search(text):
        is_plea = not is_news
    elif not is_plea and (is_news or needs[0] == "Supplies"):
        return None
    weight = (VULNERABLE if cues.VULNERABLE.search(text) else 1) * (1 if is_plea else REPORTED)
    return Request(needs, URGENCY[needs[0]] * weight, needs[0] in _OF_LIFE and bool(cues.PARTICULAR.search(text)))


def _needs_of(text: str, is_likely: bool, is_reachable: bool) -> tuple[str, ...]:
    found = set[str]()
    for sentence in (" ".join(words.split()) for words in _SENTENCE_END.split(text)):
        needs = {need for phrase in _wanted(sentence) for need, words in cues.THINGS.items() if words.search(phrase)}
        needs.update(need for need, words in cues.PLIGHTS.items() if words.search(sentence))
        if is_reachable and cues.TRAPPED.search(sentence) and cues.CALLS_OUT.search(text):
            needs.add("Rescue")
        # A toll of the missing is news. A request seeks someone.
        if is_likely and cues.MISSING.search(sentence) and (is_reachable or cues.ASKS_FOR_WORD.search(text)):
            needs.add("Missing")
        if cues.CRY.search(sentence) and (is_likely or is_reachable or cues.DANGER.search(text)):
            needs.add("Help")
        if needs and not _is_aside(sentence):
            found |= needs
    return tuple(need for need in URGENCY if need in (found - {"Help"} or found))


def _is_aside(text: str) -> bool:
    return bool(cues.NOT_MEANT.search(text) or (cues.NOT_NOW.search(text) and not cues.OWN_NEED.search(text)))


def _is_call_for_rescue(text: str, is_likely: bool, is_reachable: bool) -> bool:
    """Signs that agree, wherever they stand, and though the post also prays, tells what happened or names a dog."""
    text = ". ".join(sentence for sentence in _SENTENCE_END.split(text) if not cues.NOT_MEANT.search(sentence))
    if cues.ANIMAL.search(text) and not cues.PEOPLE.search(text):
        return False
    is_ours, in_peril, names_people = (bool(cue.search(text)) for cue in (cues.OURS, cues.PERIL, cues.PEOPLE))
    is_hurried = bool(cues.HURRY.search(text))
    if (cues.NEWS.search(text) and not (is_ours or (is_reachable and is_hurried))) or cues.MUSTERS.search(text):
        return False
    if cues.COME.search(text):
        return in_peril or is_reachable or (is_likely and is_ours)
    if not in_peril:
        return False
    if (is_ours or (is_reachable and names_people)) and cues.STILL_THERE.search(text):
        return True
    if is_reachable and not cues.INVITES.search(text):
        return (is_hurried and (is_likely or is_ours)) or (is_likely and names_people and not cues.PAST.search(text))
    return is_likely and is_hurried and (is_ours or names_people)


def _is_bare_call(text: str) -> bool:
    """An address and "please RT", perhaps with the rest in another language."""
    is_call = cues.ADDRESS.search(text) and cues.CALLS_OUT.search(text)
    return bool(is_call) and not (cues.INVITES.search(text) or _is_aside(text))


def _wanted(sentence: str) -> Iterator[str]:
    """The stretches of a sentence that name what is needed or lacking."""
    for match in cues.WANTED.finditer(sentence):
        if not cues.NOT_A_THING.match(sentence, match.end()):
            yield _END_OF_THINGS.split(sentence[match.end() : match.end() + REACH])[0]
    for match in cues.WANTED_AFTER.finditer(sentence):
        before = sentence[max(match.start() - REACH, 0) : match.start()].split()[-5:]
        is_heading = sentence.startswith(":", match.end()) or not any(word.isalpha() for word in before[:-1])
        yield " ".join(before) + sentence[match.end() : match.end() + 2 * REACH * is_heading]
    yield from (match[0] for match in cues.LACKING.finditer(sentence))
