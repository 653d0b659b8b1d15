"""Which figures count one and the same thing."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.situation.cues import HAZARDS
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.subjects import clause_around, place_near
from spacy_geosocial.situation.wording import plain_words

NEIGHBOURS = 4  # the figures on either side, beside which a lone and very different one is of something else
FAR = 4  # times
LEAP = 100  # times, for the last figures
MOST_REVISED = 0.5  # a magnitude that differs by more is another quake's

_SITE = re.compile(r"\b(?:in|at|from|on|inside|under) (?:an?|our|my|his|her) (?:\w+ )?\w+", re.IGNORECASE)


class Claim(NamedTuple):
    post: int
    start: int  # in the post's text
    value: float  # a figure, or whether a state holds


def tolls_of(measure: str, claims: Sequence[Claim], digests: Sequence[Digest]) -> Iterator[list[Claim]]:
    """The claims about each thing, in the order in which they are given."""
    order = {claim: number for number, claim in enumerate(claims)}
    by_scope: dict[Hashable, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_scope[_scope(digests[claim.post], claim.start)].append(claim)
    for in_one_place in _merged(by_scope):
        for unordered in _by_incident(in_one_place, digests):
            toll = sorted(unordered, key=order.__getitem__)
            if measure == "magnitude":
                [(usual, _)] = Counter(claim.value for claim in toll).most_common(1)
                toll = [claim for claim in toll if abs(claim.value - usual) <= MOST_REVISED]
            yield _without_strays(toll)


def _scope(digest: Digest, at: int) -> Place | str | None:
    mention = place_near(digest, at)
    if mention is None:
        return None
    is_known = mention.place and not mention.place.approximate
    return mention.place if is_known else digest.text[mention.start : mention.end].lower()


def _merged(scopes: dict[Hashable, list[Claim]]) -> list[list[Claim]]:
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


def _by_incident(claims: list[Claim], digests: Sequence[Digest]) -> list[list[Claim]]:
    """A bus crash's dead are not the earthquake's. A figure with no cause is of the commonest."""
    causes = {claim: _causes(digests[claim.post], claim.start) for claim in claims}
    counts = Counter(cause for own in causes.values() for cause in own if cause in HAZARDS.values())
    main = max(counts, key=counts.__getitem__, default=None)
    incidents: dict[str | None, list[Claim]] = defaultdict(list)
    for claim, own in causes.items():
        incidents[main if main in own or not own else own[0]].append(claim)
    # One disaster has several names, a crash and a blast and a fire, and then their figures are the same.
    values = {claim.value for claim in incidents.get(main, ())}
    for cause, listed in list(incidents.items()):
        if cause != main and 2 * sum(claim.value in values for claim in listed) >= len(listed):
            incidents[main] += incidents.pop(cause)
    return list(incidents.values())


def _causes(digest: Digest, at: int) -> list[str]:
    """The hazards of its clause, else its site ("in a school"), else the hazards of the post."""
    start, end = clause_around(digest.text, at)
    if hazards := [HAZARDS[word] for word in plain_words(digest.text[start:end]) if word in HAZARDS]:
        return hazards
    site = _SITE.search(digest.text, at, end)
    return [site[0].lower()] if site else [HAZARDS[word] for word in digest.wording[:100] if word in HAZARDS]


def _without_strays(claims: list[Claim]) -> list[Claim]:
    """A toll may leap up, but a lone figure far under those around it, or far over, is of something else."""
    values, counts = [claim.value for claim in claims], Counter(claim.value for claim in claims)

    def is_stray(index: int) -> bool:
        before, after = values[max(index - NEIGHBOURS, 0) : index], values[index + 1 : index + 1 + NEIGHBOURS]
        if len(before) < NEIGHBOURS or counts[values[index]] > 1:
            return False
        usual = [median(side) for side in (before, after) if side]
        return values[index] * FAR < min(usual) or values[index] > max(usual) * (FAR if after[1:] else LEAP)

    return [claim for index, claim in enumerate(claims) if not is_stray(index)]
