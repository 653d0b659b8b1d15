"""The top of the page: a summary of each class, what is new, and the sub-events. Posts are positions in `originals`."""

from collections.abc import Collection, Sequence
from typing import Any

from spacy_geosocial.report.entries import FOREIGN
from spacy_geosocial.report.originals import Original
from spacy_geosocial.report.sharing import Sharing
from spacy_geosocial.situation.sub_events import find_sub_events
from spacy_geosocial.situation.summaries.summarizer import summarize

SUMMARY_WORDS = 40
LIKELY, FEWEST_LIKELY = 0.6, 8  # where there are so many posts whose class is so likely, a summary is of those
MOST_SUB_EVENTS = 40
NEW_HOURS = (1, 3, 6, 12, 24)
NEW_SHARE = 0.25  # of the period
_NO_EVENTS = ("not_related", "sympathy_support", FOREIGN)


class Overview:
    def __init__(self, originals: Sequence[Original], sharing: Sharing) -> None:
        self._originals = originals
        self._sharing = sharing

    def summary(self, category: str) -> dict[str, Any]:
        return self._summary(
            [n for n, post in enumerate(self._originals) if post.entry.category == category != FOREIGN]
        )

    def news(self, categories: Collection[str], first: int, newest: int) -> dict[str, Any]:
        """Of the last hours before the newest post."""
        hours = next((hours for hours in NEW_HOURS if hours * 3600 >= NEW_SHARE * (newest - first)), NEW_HOURS[-1])
        since = newest - hours * 3600
        numbers = [
            number
            for number, post in enumerate(self._originals)
            if post.time is not None and post.time >= since and post.entry.category in categories
        ]
        return {"hours": hours, "since": since, "summary": self._summary(numbers)}

    def sub_events(self) -> list[dict[str, Any]]:
        numbers = [n for n, post in enumerate(self._originals) if post.entry.category not in _NO_EVENTS]
        found = find_sub_events([self._originals[number].digest for number in numbers], MOST_SUB_EVENTS)
        listed = [(event.label, [numbers[position] for position in event.posts]) for event in found]
        return [{"label": self._shown(label, posts), "posts": posts} for label, posts in listed]

    def _summary(self, numbers: list[int]) -> dict[str, Any]:
        likely = [number for number in numbers if self._belief(number) >= LIKELY]
        numbers = likely if len(likely) >= FEWEST_LIKELY else numbers
        summary = summarize([self._originals[number].digest for number in numbers], words=SUMMARY_WORDS)
        sentences = []
        for sentence in summary.sentences:
            posts = sorted(numbers[position] for position in sentence.posts)
            sentences.append(
                {
                    "text": self._shown(sentence.text, posts),
                    "posts": posts,
                    "time": sentence.time and int(sentence.time.timestamp()),
                    "note": sentence.note and self._sharing.text(sentence.note),
                }
            )
        return {"sentences": sentences, "optimal": summary.optimal}

    def _belief(self, number: int) -> float:
        return max(self._originals[number].digest.classes.values(), default=1)

    def _shown(self, text: str, posts: list[int]) -> str:
        return self._sharing.text(text, [self._originals[number].digest.text for number in posts])
