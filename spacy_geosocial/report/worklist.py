"""The requests for help, as ranked rows."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from spacy_geosocial.gazetteer.names import key_of
from spacy_geosocial.gazetteer.place import km_between
from spacy_geosocial.report.entries import Entry
from spacy_geosocial.report.mentions import Mentions
from spacy_geosocial.report.originals import Original

DAY = 86_400
UNDATED = 0.5  # in place of the recency
UNPLACED = 0.2  # in place of the precision, and the least that it can be
UNCERTAIN, ADDRESSED, OUTSIDE = 0.7, 1.5, 0.5  # what the precision is multiplied by
ONE_SITE_KM, FAR_KM = 0.3, 60
_HOUSE_NUMBER = re.compile(r"(?<![\w,.:/-])\d[\d/-]{0,10}[A-Za-z]? $")


def worklist(originals: Sequence[Original], mentions: Mentions, newest: int | None) -> list[dict[str, Any]]:
    """Posts that ask for one thing at one spot share a row. Two families on roofs in one town have a row each."""
    groups: dict[Any, list[int]] = defaultdict(list)
    for number, post in enumerate(originals):
        if key := _case(post.entry, number, mentions):
            groups[key].append(number)
    runs, outside = (run for group in groups.values() for run in _runs(group, originals)), mentions.outside()
    rows = [_row(run, originals, mentions, newest, outside) for run in runs]
    return sorted(rows, key=lambda row: (-row["score"], -row["independent"]))


def _case(entry: Entry, number: int, mentions: Mentions) -> tuple[Any, ...] | None:
    """What the requests of one row have in common."""
    if entry.request is None:
        return None
    address = key_of(_address(entry.parts, mentions))
    if entry.place is None:
        is_shared = address[:1].isdigit()
    else:
        is_site = mentions.places[entry.place].radius_km <= ONE_SITE_KM
        is_shared = bool(address) or is_site or not entry.request.is_own_case
    return entry.request.needs[0], entry.place, address, None if is_shared else entry.author or number


def _address(parts: list[str | int], mentions: Mentions) -> str:
    """What a post says of the spot that its place does not: a house number, or a name that was not located."""
    names = []
    for before, part in pairwise(["", *parts]):
        if isinstance(part, int) and (reading := mentions.readings[part]).name:
            is_street = reading.place is not None and mentions.places[reading.place].kind == "street"
            is_unknown = reading.doubt in ("unplaced", "approximate")
            house = _HOUSE_NUMBER.search(before) if isinstance(before, str) else None
            if is_unknown or (house and is_street):
                names.append(f"{house[0] if house else ''}{reading.name}")
    return ", ".join(dict.fromkeys(names))


def _runs(group: list[int], originals: Sequence[Original]) -> Iterator[list[int]]:
    """The newest first. After a day's silence, it is another request."""
    ordered = sorted(group, key=lambda number: -(originals[number].repeated or 0))
    run = ordered[:1]
    for later, earlier in pairwise(ordered):
        if (originals[later].repeated or 0) - (originals[earlier].repeated or 0) > DAY:
            yield run
            run = []
        run.append(earlier)
    yield run


def _row(
    run: list[int], originals: Sequence[Original], mentions: Mentions, newest: int | None, outside: set[str]
) -> dict[str, Any]:
    posts = [originals[number] for number in run]
    requests = [post.entry.request for post in posts if post.entry.request]
    is_sure = any(_is_sure(post.entry, mentions) for post in posts)
    radii = [mentions.readings[post.entry.focus].radius_km for post in posts if post.entry.focus is not None]
    radius_km = max(radii, default=None)
    is_outside = posts[0].entry.place is not None and mentions.places[posts[0].entry.place].id in outside
    time, address = posts[0].repeated, _address(posts[0].entry.parts, mentions)
    urgency = max(request.urgency for request in requests)
    recency = 1 / (1 + (newest - time) / DAY) if time and newest else UNDATED
    precision = _precision(radius_km, is_sure, address) * (OUTSIDE if is_outside else 1)
    return {
        "needs": list(dict.fromkeys(need for request in requests for need in request.needs)),
        "address": address,
        "reading": posts[0].entry.focus,
        "radius": radius_km,
        "isSure": is_sure,
        "time": time,
        "independent": len({originals[number].entry.author or number for number in run}),
        "posts": run,
        "ids": [post.entry.id for post in posts],
        "score": round(urgency * recency * precision, 4),
    }


def _is_sure(entry: Entry, mentions: Mentions) -> bool:
    """A post that also names a town far away may have been misread, and a crew must not be sent on that."""
    if entry.focus is None or entry.place is None or not mentions.readings[entry.focus].is_sure:
        return False
    readings = (mentions.readings[part] for part in entry.parts if isinstance(part, int))
    others = (mentions.places[reading.place] for reading in readings if reading.is_sure and reading.place is not None)
    return all(other.is_area or km_between(mentions.places[entry.place], other) < FAR_KM for other in others)


def _precision(radius_km: float | None, is_sure: bool, address: str) -> float:
    precision = 0 if radius_km is None else (1 if is_sure else UNCERTAIN) / (1 + math.log10(1 + radius_km))
    return min(max(precision, UNPLACED) * (ADDRESSED if address[:1].isdigit() else 1), 1)
