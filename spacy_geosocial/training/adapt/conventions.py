"""Telling where labels follow other conventions than ours from where they correct the recogniser.

Learning a corpus's silence on countries or hashtags would be forgetting, and the resolver needs each name alone.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_geosocial.gazetteer import world
from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.places.cues import CUES
from spacy_geosocial.places.features import TokenizedPost
from spacy_geosocial.training.formats.marked import Drop, Dropped, Mark, Marked
from spacy_geosocial.training.labelled import Labelled
from spacy_geosocial.training.relabel import trimmed

SURE = 0.8
WELL_KNOWN = 5.5  # a gazetteer's prominence: some 300,000 people
LEAST_NAMES = 3  # of a kind, to show that the whole kind is passed over
_JOINERS = frozenset({"in", "at", "near", "on", "to", "from", "and", "comma", "dash"})
_KINDS = {"continent": "country", "district": "region", "neighborhood": "city"}

Extent = tuple[int, int]
Found = list[tuple[int, int, float]]


class Example(NamedTuple):
    post: TokenizedPost
    places: list[Extent]  # in words, in order
    unknown: list[Extent]  # the labels say nothing of these
    where: str


class _Mention(NamedTuple):
    example: Example
    extent: Extent
    is_passed_over: bool


def names_alone(post: Marked, dropped: Dropped) -> tuple[Marked, list[Mark]]:
    """By the rule that the bundled recognisers' corpora follow; and the marks that hold no name by that rule."""
    marks, others = [], []
    for mark in post.marks:
        if extent := next(trimmed(Labelled(post.text, [(mark.start, mark.end)])), None):
            marks.append(Mark(*extent, mark.label))
        else:
            dropped.add(post, mark, "it holds a handle or is a nationality")
            others.append(mark)
    return post._replace(marks=marks), others


def set_aside(examples: Sequence[Example], found: Sequence[Found], dropped: Dropped) -> list[str]:
    """Adds to each example's `unknown`. The result is the mentions that stay places although they are not labelled."""
    for example, spans in zip(examples, found, strict=True):
        for extent in _compounds(example, spans):
            example.unknown.append(extent)
            dropped.annotations.append(Drop("it joins several names", _text(example, extent), example.where))
    kept = []
    for example, extent, _ in _left_out_by_convention(examples, found):
        example.unknown.append(extent)
        kept.append(_text(example, extent))
    return kept


def _text(example: Example, extent: Extent) -> str:
    return " ".join(example.post.words[slice(*extent)])


def _compounds(example: Example, found: Found) -> Iterator[Extent]:
    """As in "Elm St at Oak Ave" and "Portland, ME"."""
    words = example.post.words
    for start, end in example.places:
        inside = found[bisect_left(found, (start,)) : bisect_left(found, (end,))]
        between = (word for before, after in pairwise(inside) for word in words[before[1] : after[0]])
        if any(CUES.get(word.lower()) in _JOINERS for word in between):
            yield start, end


def _left_out_by_convention(examples: Sequence[Example], found: Sequence[Found]) -> Iterator[_Mention]:
    """Of a well-known name that is mostly passed over, or of a kind of place most of whose names are."""
    by_kind: dict[str, dict[tuple[str, bool], list[_Mention]]] = defaultdict(lambda: defaultdict(list))
    for example, spans in zip(examples, found, strict=True):
        labelled = {index for extent in example.places for index in range(*extent)}
        in_hashtags = {index for extent in example.post.hashtags for index in range(*extent)}
        for start, end in ((start, end) for start, end, score in spans if score >= SURE):
            key = key_of(_text(example, (start, end)))
            sense = next(world().senses(key), None)
            kind = "hashtag" if start in in_hashtags else _KINDS.get(sense.kind, sense.kind) if sense else "unlisted"
            mention = _Mention(example, (start, end), labelled.isdisjoint(range(start, end)))
            by_kind[kind][key, sense is not None and sense.prominence >= WELL_KNOWN].append(mention)
    for names in by_kind.values():
        passed = {name for name, mentions in names.items() if _most([one.is_passed_over for one in mentions])}
        is_whole_kind = len(passed) >= LEAST_NAMES and _most([name in passed for name in names])
        for (key, is_well_known), mentions in names.items():
            if is_whole_kind or (is_well_known and (key, is_well_known) in passed):
                yield from (mention for mention in mentions if mention.is_passed_over)


def _most(answers: list[bool]) -> bool:
    return 2 * sum(answers) > len(answers)
