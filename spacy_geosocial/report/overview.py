"""The top of the page: a summary of each class, what is new, and the sub-events."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from spacy_geosocial.report.entries import FOREIGN
from spacy_geosocial.report.originals import Original
from spacy_geosocial.report.sharing import Sharing
from spacy_geosocial.situation.digest import Digest
from spacy_geosocial.situation.sub_events import find_sub_events
from spacy_geosocial.situation.summaries.summarizer import Summarizer

SUMMARY_WORDS = 40
LIKELY, FEWEST_LIKELY = 0.6, 8  # where there are so many posts whose class is so likely, a summary is of those
MOST_SUB_EVENTS = 40
NEW_HOURS = (1, 3, 6, 12, 24)
NEW_SHARE = 0.25  # of the period
_NO_EVENTS = ("not_related", "sympathy_support", FOREIGN)


class Overview:
    """What it gives refers to posts by their numbers in `originals`."""

    def __init__(
        self, originals: Sequence[Original], digests: Sequence[Digest], summarizer: Summarizer, sharing: Sharing
    ) -> None:
        self._originals, self._digests, self._summarizer, self._sharing = originals, digests, summarizer, sharing
        self._numbers = {position: number for number, post in enumerate(originals) for position in post.positions}

    def summary(self, category: str) -> dict[str, Any]:
        return self._summary(post for post in self._originals if post.entry.category == category != FOREIGN)

    def news(self, categories: Collection[str], first: int, newest: int) -> dict[str, Any]:
        """Of the last hours before the newest post."""
        hours = next((hours for hours in NEW_HOURS if hours * 3600 >= NEW_SHARE * (newest - first)), NEW_HOURS[-1])
        since = newest - hours * 3600
        recent = (post for post in self._originals if post.time is not None and post.time >= since)
        summary = self._summary(post for post in recent if post.entry.category in categories)
        return {"hours": hours, "since": since, "summary": summary}

    def sub_events(self) -> list[dict[str, Any]]:
        positions = [post.positions[0] for post in self._originals if post.entry.category not in _NO_EVENTS]
        found = find_sub_events([self._digests[position] for position in positions], MOST_SUB_EVENTS)
        cited = [self._cited(event.label, [positions[number] for number in event.posts]) for event in found]
        # "send [e-mail]" is no event.
        return [shown for shown, event in zip(cited, found, strict=True) if shown["text"] == event.label]

    def _summary(self, posts: Iterable[Original]) -> dict[str, Any]:
        among = [post.positions[0] for post in posts]
        likely = [post for post in among if max(self._digests[post].classes.values(), default=1) >= LIKELY]
        summary = self._summarizer.summary(SUMMARY_WORDS, likely if len(likely) >= FEWEST_LIKELY else among)
        sentences = [
            self._cited(sentence.text, sentence.posts)
            | {
                "time": sentence.time and int(sentence.time.timestamp()),
                "note": self._sharing.text(sentence.note or ""),
            }
            for sentence in summary.sentences
        ]
        return {"sentences": sentences, "optimal": summary.optimal}

    def _cited(self, text: str, positions: Sequence[int]) -> dict[str, Any]:
        shown = self._sharing.text(text, {self._digests[position].text for position in positions})
        return {"text": shown, "posts": sorted({self._numbers[position] for position in positions})}
