"""The distinct posts of a collection, each with its reposts and near-copies."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from spacy_geosocial.report.entries import Entry
from spacy_geosocial.situation.digest import Digest


class Original(NamedTuple):
    positions: list[int]  # in the collection: its own, and then its reposts'
    entry: Entry
    time: int | None  # when it was first seen, in Unix seconds
    repeated: int | None  # when it was last written anew, and not just passed on


def originals_of(groups: Iterable[list[int]], digests: Sequence[Digest], entries: Sequence[Entry]) -> list[Original]:
    """The newest first. Where only reposts of a post were collected, the first stands for it."""

    def times(positions: list[int]) -> Iterator[int]:
        return (int(time) for position in positions if (time := digests[position].timestamp) is not None)

    originals = []
    for group in groups:
        in_time = sorted(group, key=lambda position: digests[position].timestamp or math.inf)
        for written, members in _apart(digests, in_time, entries):
            first, last = min(times(members), default=None), max(times(written), default=None)
            originals.append(Original(members, entries[members[0]], first, last))
    return sorted(originals, key=lambda original: math.inf if original.time is None else -original.time)


def _apart(digests: Sequence[Digest], group: list[int], entries: Sequence[Entry]) -> list[tuple[list[int], list[int]]]:
    """The posts that speak for each part of a group, and all of that part.

    A copy that adds a need, or asks from another spot, is a post of its own. One that a user corrected speaks first.
    """
    speakers = [position for position in group if entries[position].is_corrected] or group
    speakers = [position for position in speakers if not digests[position].is_repost] or speakers[:1]
    variants: dict[Any, list[int]] = defaultdict(list)
    for position in speakers:
        entry = entries[position]
        variants[entry.request and (entry.request.needs, entry.place)].append(position)
    first, *others = variants.values()
    return [(first, [*first, *set(group).difference(speakers)]), *((written, written) for written in others)]
