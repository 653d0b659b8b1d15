"""Sub-events: a concept and an event that are said of each other, such as "airport shut"."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_geosocial.gazetteer import Place
from spacy_geosocial.situation.clusters import Clusters, Term
from spacy_geosocial.situation.concepts import EVENT, NOUN, PLACE_NAME
from spacy_geosocial.situation.cues import is_doubted, words
from spacy_geosocial.situation.digest import Annotated, Digest, digests_of
from spacy_geosocial.situation.duplicates import groups_of
from spacy_geosocial.situation.subjects import (
    is_asked,
    is_hedged,
    is_negated,
    lead_up,
    object_of,
    places_in_clause,
    subject_of,
    things_of,
)

# "Kathmandu Airport shut" is an airport that is shut.
_STRUCTURES = words("airport bridge road street highway station hospital school dam port tunnel river creek")
MOST_PLACES = 5  # of a post, for a clause that names none

Pair = tuple[Term, Term, bool]  # a concept, an event, and whether it is denied


class SubEvent(NamedTuple):
    label: str  # as most of its posts put it
    concept: tuple[str, ...]
    event: tuple[str, ...]
    score: float
    posts: list[int]  # positions in the collection, copies included
    places: list[Place]  # the commonest first


def find_sub_events(posts: Iterable[Annotated], most: int = 50) -> list[SubEvent]:
    """The best first: those that many distinct posts report, and whose two words keep to each other."""
    digests = digests_of(posts)
    groups = {first: group for first, group in groups_of(digests).items() if digests[first].is_english}
    clusters = Clusters(digests[first] for first in groups)
    firsts: dict[Pair, list[int]] = defaultdict(list)
    labels: dict[Pair, Counter[str]] = defaultdict(Counter)
    located: dict[Pair, Counter[Place]] = defaultdict(Counter)
    for first in groups:
        digest = digests[first]
        for pair, label, at in {found[0]: found for found in pairs_in(digest, clusters)}.values():
            firsts[pair].append(first)
            labels[pair][label] += 1
            mentions = places_in_clause(digest, at) or digest.places[:MOST_PLACES]
            located[pair].update(dict.fromkeys((m.place._replace(approximate=False) for m in mentions if m.place), 1))
    uses = Counter[Term]()
    for (concept, event, _), listed in firsts.items():
        uses.update({concept: len(listed), event: len(listed)})

    def score(pair: Pair) -> float:
        overlap = len(firsts[pair]) / min(uses[pair[0]], uses[pair[1]])
        return math.sqrt(overlap) * sum(digests[first].informative for first in firsts[pair])

    def sub_event(pair: Pair) -> SubEvent:
        return SubEvent(
            labels[pair].most_common(1)[0][0],
            clusters.members(pair[0]),
            clusters.members(pair[1]),
            score(pair),
            sorted(position for first in firsts[pair] for position in groups[first]),
            [place for place, _ in located[pair].most_common()],
        )

    return list(map(sub_event, sorted(firsts, key=score, reverse=True)[:most]))


def pairs_in(digest: Digest, clusters: Clusters) -> Iterator[tuple[Pair, str, int]]:
    """Each with its label, and where its event stands."""
    text, things = digest.text, things_of(digest.words)
    if is_doubted(digest.wording):
        return
    for event in (word for word in digest.words if word.kind == EVENT):
        # A hashtag is a label, and reports nothing.
        is_label = "#" in text[max(event.start - 40, 0) : event.start].rpartition(" ")[2]
        if is_label or is_hedged(lead := lead_up(text, event.start)) or is_asked(text, event.start):
            continue
        denied, verb = is_negated(lead), text[event.start : event.end].lower()
        for run in filter(None, (subject_of(text, things, event.start), object_of(text, things, event.end))):
            head = run[-1]
            noun, concept = text[head.start : head.end].lower(), clusters.term(head)
            if head.kind == PLACE_NAME and " " in noun and noun.split()[-1] in _STRUCTURES:
                noun = noun.split()[-1]
                concept = clusters.term(head._replace(kind=NOUN, key=noun))
            if concept[0] == NOUN:
                label = (
                    f"{noun} {'not ' * denied}{verb}" if head.start < event.start else f"{'not ' * denied}{verb} {noun}"
                )
                yield (concept, clusters.term(event), denied), label, event.start
