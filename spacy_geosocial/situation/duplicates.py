"""Grouping reposts and near-copies.

A near-copy is another post with a few words added that report nothing. Any other word makes another post, since "needs
water" is not "needs water and insulin", nor is "safe to drink" the same as "safe to drink after boiling".
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain

from spacy_geosocial.memo import Memo
from spacy_geosocial.situation.concepts import EVENT, NOUN
from spacy_geosocial.situation.cues import LABELS, NEGATIONS, ORNAMENTS, TURNING, is_number, words
from spacy_geosocial.situation.digest import Annotated, Digest, digests_of
from spacy_geosocial.situation.wording import Wording, is_cut, plain_words

LEAST_SHARE = 0.75  # of the longer post's words, that the shorter must have
LEAST_WORDS = 5  # a shorter post is only ever an exact copy
MOST_TRIED = 20  # posts under one rare word, which keeps the time linear on posts that are all alike

_EMPTY = ORNAMENTS | words("very really also that is are has have been please pls plz share rt wow omg")
_PLACING = words("in at near from for after until except only")


def group_duplicates(posts: Iterable[Annotated]) -> list[int]:
    """For each post, the position of the first in its group.

    No two posts of a group differ in a number, a place or a negation.
    """
    digests = digests_of(posts)
    copies: dict[Wording, list[int]] = defaultdict(list)
    for position, digest in enumerate(digests):
        # A post of a link or an emoji alone is a copy only of itself.
        copies[digest.wording or (digest.text,)].append(position)
    groups: dict[Wording, list[int]] = defaultdict(list)
    for wording, core in _cores(copies, digests).items():
        groups[core] += copies[wording]
    firsts = list(range(len(digests)))
    for group in groups.values():
        group.sort()
        elsewhere: dict[Hashable, int] = {_located(digests[group[0]]): group[0]} if len(group) > 1 else {}
        for position in group[1:]:
            digest = digests[position]
            # "Main St is flooded", sent from two towns, is two reports.
            speaks_for_itself = digest.facts.get("geotag") and not digest.is_repost
            firsts[position] = elsewhere.setdefault(_located(digest), position) if speaks_for_itself else group[0]
    return firsts


def groups_of(digests: Sequence[Digest]) -> dict[int, list[int]]:
    """Each group's positions, under the one that speaks for it: its earliest post that is no repost."""
    groups: dict[int, list[int]] = defaultdict(list)
    for position, first in enumerate(group_duplicates(digests)):
        groups[first].append(position)

    def lateness(position: int) -> tuple[bool, float]:
        return digests[position].is_repost, digests[position].timestamp or math.inf

    return {min(group, key=lateness) if group[1:] else group[0]: group for group in groups.values()}


def _located(digest: Digest) -> frozenset[str]:
    return frozenset(mention.place.id for mention in digest.places if mention.place)


def _cores(copies: dict[Wording, list[int]], digests: Sequence[Digest]) -> dict[Wording, Wording]:
    """For each wording, the shortest of which it is a near-copy. A copy of a copy may have drifted, and is not one."""
    counts = Counter(chain.from_iterable(copies))
    ranks = {word: rank for rank, word in enumerate(sorted(counts, key=counts.__getitem__))}
    cores: dict[Wording, Wording] = {}
    by_rarest_word: dict[tuple[Wording, str], list[Wording]] = defaultdict(list)
    for wording in sorted(copies, key=len):
        cores[wording] = wording
        spare = int(len(wording) * (1 - LEAST_SHARE))
        # A core's rarest word is among the copy's rarest, since only the spare ones can come before it.
        rarest = [word for word in sorted(wording, key=ranks.__getitem__)[: spare + 1] if counts[word] > 1]
        if len(wording) < LEAST_WORDS or not rarest:
            continue
        facts = _facts(wording, (digests[position] for position in copies[wording]))
        for core in chain.from_iterable(by_rarest_word.get((facts, word), ()) for word in rarest):
            if 0 < len(wording) - len(core) <= spare and (
                (wording[: len(core)] == core and is_cut(digests[copies[core][0]].text))
                or _adds_nothing(digests[copies[wording][0]], core)
            ):
                cores[wording] = core
                break
        else:
            listed = by_rarest_word[facts, rarest[0]]
            listed[:] = [wording, *listed[: MOST_TRIED - 1]]
    return cores


def _adds_nothing(digest: Digest, core: Wording) -> bool:
    """Inside the core it may add empty words. At either end it may add names and exclamations too."""
    matched, outside = 0, list[str]()
    for word in digest.wording:
        if matched < len(core) and word == core[matched]:
            matched += 1
        elif 0 < matched < len(core) and word not in _EMPTY:
            return False
        elif word not in _EMPTY and (word not in LABELS or (word == "in" and matched)):
            outside.append(word)
    content = {digest.text[word.start : word.end].lower() for word in digest.words if word.kind in (NOUN, EVENT)}
    return matched == len(core) and content.isdisjoint(outside) and _PLACING.isdisjoint(outside)


_binds_the_next = Memo[str, bool](lambda word: word in NEGATIONS or is_number(word))


def _facts(wording: Wording, digests: Iterable[Digest]) -> Wording:
    """The words in which copies may not differ."""
    names = plain_words(" ".join({digest.text[start:end] for digest in digests for start, end, _ in digest.places}))
    # A region's gazetteer may have split a hashtag in another way.
    unseen = set(names).difference(wording)
    named = {*names, *(word for name in unseen for word in wording if name in word or word in name)}
    kept, is_bound = [], False
    for word in wording:
        binds = _binds_the_next[word]
        if binds or is_bound or word in named or word in TURNING:
            kept.append(word)
        is_bound = binds
    return tuple(kept)
