"""Where a collection disagrees with itself: different figures for one thing, and opposite states of one thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.situation.concepts import NOUN, PLACE_NAME
from spacy_geosocial.situation.cues import DOUBTS, PARTICLES, SERVICES, STATES, State
from spacy_geosocial.situation.digest import Digest, Mention, Word
from spacy_geosocial.situation.subjects import (
    CLAUSE_END,
    is_hedged,
    is_negated,
    lead_up,
    object_of,
    subject_of,
    things_of,
)
from spacy_geosocial.situation.summaries.figures import figures_in
from spacy_geosocial.situation.summaries.statements import own_extent
from spacy_geosocial.situation.wording import plain_words

RECENT = 5  # claims, beside which a lone and much lower figure is taken to be of something else
FAR_LOWER = 4

_STATE = re.compile(rf"\b(?:{'|'.join(STATES)}|back on|back up|back)\b(?! to\b(?! traffic| the public))", re.IGNORECASE)
_ASKS = re.compile(r"[^.!?\n]{0,200}\?")
_OF_ONE_PERSON = ("missing", "alive")


class Claim(NamedTuple):
    post: int
    start: int  # in the post's text
    value: float  # a figure, or whether a state holds


@dataclass(eq=False)
class Conflict:
    """The claims about one thing, from the earliest to the latest."""

    measure: str | None  # of figures; opposite states have none
    claims: list[Claim]
    is_dated: bool

    def current(self) -> float:
        """The latest figure or, where the posts have no times, the one that most give."""
        values = [claim.value for claim in self.claims]
        if not self.is_dated:
            counts = Counter(values)
            return max(counts, key=lambda value: (counts[value], value))
        while len(values) > RECENT and values[-1] not in values[-RECENT:-1]:
            if values[-1] * FAR_LOWER > median(values[-RECENT:]):
                break
            values.pop()
        return values[-1]


def conflicts_among(digests: Mapping[int, Digest]) -> list[Conflict]:
    figures: dict[str, dict[Hashable, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    states: dict[Hashable, list[Claim]] = defaultdict(list)
    for post in sorted(digests, key=lambda post: digests[post].timestamp or 0):
        digest = digests[post]
        start, end = own_extent(digest.text)
        is_doubted = not DOUBTS.isdisjoint(digest.wording)
        for measure, value, at in () if is_doubted else figures_in(digest.text, start, end):
            if not _ASKS.match(digest.text, at):
                figures[measure][_scope(digest, _place_near(digest, at))].append(Claim(post, at, value))
        for thing, holds, at in _states(digest, start, end, is_doubted):
            states[thing].append(Claim(post, at, holds))
    order = {post: digest.timestamp or 0 for post, digest in digests.items()}
    listed: list[tuple[str | None, list[Claim]]] = [(None, claims) for claims in states.values()]
    listed += [(measure, claims) for measure, scopes in figures.items() for claims in _things(scopes)]
    return [
        Conflict(
            measure,
            sorted(claims, key=lambda claim: (order[claim.post], claim.post, claim.start)),
            any(order[claim.post] for claim in claims),
        )
        for measure, claims in listed
        if len({claim.value for claim in claims}) > 1 and len({claim.post for claim in claims}) > 1
    ]


def _place_near(digest: Digest, at: int) -> Mention | None:
    """The next place in the clause, else the last before it, else the post's first."""
    for mentions in ([m for m in digest.places if m.start >= at], [m for m in digest.places[::-1] if m.start < at]):
        if mentions and not CLAUSE_END.search(digest.text, *sorted((at + 1, mentions[0].start))):
            return mentions[0]
    return digest.places[0] if digest.places else None


def _scope(digest: Digest, mention: Mention | None) -> Place | str | None:
    if mention is None:
        return None
    is_known = mention.place and not mention.place.approximate
    return mention.place if is_known else digest.text[mention.start : mention.end].lower()


def _things(scopes: dict[Hashable, list[Claim]]) -> list[list[Claim]]:
    """One toll is given for a town, for its country and for no place at all. The figures that they share show it."""
    main = max(scopes, key=lambda scope: (scope is not None, len(scopes[scope])))
    values = {claim.value for claim in scopes[main]}
    placed = sum(len(claims) for scope, claims in scopes.items() if scope is not None)
    things = [list(scopes[main])]
    for scope, claims in scopes.items():
        if scope == main:
            continue
        shared = values.intersection(claim.value for claim in claims)
        if scope is None:
            is_the_same = bool(shared) or len(scopes[main]) > max(placed / 2, 2)
        else:
            is_the_same = _is_nested(scope, main) and (len(shared) > 1 or any(value > 20 for value in shared))
        if is_the_same:
            things[0] += claims
        else:
            things.append(claims)
    return things


def _is_nested(one: Hashable, other: Hashable) -> bool:
    if not isinstance(one, Place) or not isinstance(other, Place):
        return True
    return one.country == other.country and any(
        outer.kind == "country" or outer.name in (inner.region, inner.district)
        for outer, inner in ((one, other), (other, one))
    )


def _states(digest: Digest, start: int, end: int, is_doubted: bool) -> Iterator[tuple[Hashable, bool, int]]:
    text, things = digest.text, None
    for match in _STATE.finditer(text, start, end):
        word, at = match[0].lower(), match.start()
        if is_hedged(lead := lead_up(text, at)) or _ASKS.match(text, at):
            continue
        state = STATES.get(word, State("running", True))
        things = things_of(digest.words) if things is None else things
        others = [thing for thing in things if not thing.start <= at < thing.end]
        run, following = subject_of(text, others, at), object_of(text, others, match.end())
        if word.split()[0] in PARTICLES:
            run = run if run and run[-1].key in SERVICES else []
        elif following and (not run or following[0].kind == PLACE_NAME or "the " in text[at : following[0].start]):
            run = following
        if run and not (state.axis in _OF_ONE_PERSON and run[-1].kind == NOUN):
            is_denied = is_negated(lead) or is_doubted
            yield (state.axis, _named(digest, run, at)), state.holds != is_denied, at


def _named(digest: Digest, run: Sequence[Word], at: int) -> frozenset[str]:
    """The same for "Kathmandu airport" and "the airport in Kathmandu"."""
    names = [digest.text[word.start : word.end] if word.kind == PLACE_NAME else word.key for word in run]
    if all(word.kind != PLACE_NAME for word in run) and (mention := _place_near(digest, at)):
        names.append(digest.text[mention.start : mention.end])
    # "Pier 4" is not "Pier 5".
    names += re.findall(r"^ (\d+|[A-Z])\b", digest.text[run[-1].end : run[-1].end + 8])
    return frozenset(plain_words(" ".join(names)))
