"""Where a collection disagrees with itself: different figures for one thing, and opposite states of one thing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from spacy_geosocial.situation.cues import is_doubted
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.summaries.figures import figures_in
from spacy_geosocial.situation.summaries.statements import MOST_CHARACTERS, own_extent
from spacy_geosocial.situation.summaries.states import states_in
from spacy_geosocial.situation.summaries.tolls import Claim, tolls_of

MANY, RECENT = 8, 3  # claims


@dataclass(eq=False)
class Conflict:
    """The claims about one thing, from the earliest to the latest."""

    measure: str | None  # of figures; opposite states have none
    claims: list[Claim]
    is_dated: bool
    current: float  # the latest word or, where the posts have no times, the commonest


def conflicts_among(posts: Iterable[int], repeats: Iterable[int], digests: Sequence[Digest]) -> list[Conflict]:
    """`repeats` are later copies of those posts, which renew a state."""
    repeats = set(repeats)
    figures: dict[str, list[Claim]] = defaultdict(list)
    states: dict[Hashable, list[Claim]] = defaultdict(list)
    for post in sorted([*posts, *repeats], key=lambda post: (digests[post].timestamp or 0, post)):
        digest = digests[post]
        start, end = own_extent(digest.text)
        end = min(end, start + MOST_CHARACTERS)
        for measure, value, at in figures_in(digest.text, start, end):
            if post not in repeats and not is_doubted(digest.wording):
                figures[measure].append(Claim(post, at, value))
        for thing, holds, at in states_in(digest, start, end):
            states[thing].append(Claim(post, at, holds))
    listed: list[tuple[str | None, list[Claim]]] = [(None, claims) for claims in states.values()]
    listed += [(measure, toll) for measure, claims in figures.items() for toll in tolls_of(measure, claims, digests)]
    return [
        _conflict(measure, claims, digests)
        for measure, claims in listed
        if len({claim.value for claim in claims}) > 1 and len({claim.post for claim in claims}) > 1
    ]


def _conflict(measure: str | None, claims: list[Claim], digests: Sequence[Digest]) -> Conflict:
    counts = Counter(claim.value for claim in claims)
    if not any(digests[claim.post].time for claim in claims):
        return Conflict(measure, claims, False, max(counts, key=lambda value: (counts[value], value)))
    current, seen = claims[0].value, set[float]()
    for index, claim in enumerate(claims):
        is_news = claim.value not in seen and (not measure or claim.value > current)
        is_backed = any(earlier.value == claim.value for earlier in claims[max(index - RECENT, 0) : index])
        # Old figures go round again. A repost, or one post among many, does not bring one back by itself.
        is_a_witness = not digests[claim.post].is_repost and (not measure or index < MANY)
        if is_news or is_a_witness or (is_backed and measure and index >= MANY):
            current = claim.value
        seen.add(claim.value)
    return Conflict(measure, claims, True, current)
