"""What is rising: the bursts of the last day, among the distinct posts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo
from typing import Any

import numpy as np
from scipy import sparse

from spacy_geosocial.report.entries import FOREIGN, UNCLASSIFIED, Entry
from spacy_geosocial.report.mentions import Mentions
from spacy_geosocial.report.originals import Original
from spacy_geosocial.report.sharing import Sharing
from spacy_geosocial.trends.bursting.scan import HISTORY_ROUNDS, Criteria, Scan, joined
from spacy_geosocial.trends.forecasting.steps import HOUR, Steps
from spacy_geosocial.trends.words import hashtags_in

MOST_RISING = 6
MOST_FORECASTS = 40  # of the series that are furthest above their usual level, so that a surge makes no page slow
HOURS = 24 * (HISTORY_ROUNDS + 1)
_HALF_MASKED = re.compile(r"[#＃]\w+\[")
_NO_NEWS = ("not_related", FOREIGN, UNCLASSIFIED)

Term = tuple[str, Any]  # a kind, and a hashtag, a place's position or a class


def rising(originals: Sequence[Original], mentions: Mentions, sharing: Sharing, zone: tzinfo) -> list[dict[str, Any]]:
    """It refers to posts by their numbers in `originals`. With too little history it is empty."""
    hours = {number: post.time // HOUR for number, post in enumerate(originals) if post.time is not None}
    if not hours:
        return []
    last = max(hours.values())
    first = min(hour for hour in hours.values() if hour > last - HOURS)
    if last - first < 24:
        return []
    rows = {number: hour - first for number, hour in hours.items() if hour >= first}
    posts = np.bincount(list(rows.values()))
    holders: dict[Term, list[int]] = defaultdict(list)
    for number in rows:
        for term in dict.fromkeys(_terms(originals[number].entry, mentions)):
            holders[term].append(number)
    cells = np.array([(rows[n], column) for column, own in enumerate(holders.values()) for n in own], int).reshape(
        -1, 2
    )
    counts = sparse.csr_array((np.ones(len(cells)), tuple(cells.T)), shape=(len(posts), len(holders)))
    scan, terms, shown = Scan(counts, _steps(first, last, zone), posts, Criteria()), list(holders), {}
    for burst in joined([burst for day in scan.rounds(last=24) for burst in scan.bursts(day, MOST_FORECASTS)]):
        kind, name = term = terms[burst.series]
        if term not in shown and (kind != "hashtag" or sharing.text(name) == name):
            behind = [number for number in holders[term] if burst.start <= rows[number] < burst.stop]
            shown[term] = {"kind": kind, "name": name, "expected": round(burst.expected.sum(), 1), "posts": behind}
    return list(shown.values())[:MOST_RISING]


def _terms(entry: Entry, mentions: Mentions) -> Iterator[Term]:
    """From the text as the page shows it, so that what is masked is no hashtag."""
    readings = {part: mentions.readings[part] for part in entry.parts if not isinstance(part, str)}
    text = "".join(part if isinstance(part, str) else readings[part].name for part in entry.parts)
    yield from (("hashtag", tag) for tag in sorted(hashtags_in(_HALF_MASKED.sub("", text))))
    yield from (("place", it.place) for it in readings.values() if it.place is not None and it.is_sure)
    if entry.category not in _NO_NEWS:
        yield "class", entry.category


def _steps(first: int, last: int, zone: tzinfo) -> Steps:
    moments = (datetime.fromtimestamp(hour * HOUR, zone) for hour in range(first, last + 1))
    return Steps.of_local(np.array([it.timestamp() + it.utcoffset().total_seconds() for it in moments]), HOUR)  # type: ignore[union-attr]
