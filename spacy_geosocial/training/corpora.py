"""Readers of the public corpora, and the list of posts that must stay out of training."""

import hashlib
import html
import re
from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.training.formats import Dropped, Options, columns, jsonl
from spacy_geosocial.training.labelled import Labelled

PLACE_TAGS = ("LOC", "location")
_NUMBERED_LINK = re.compile(r"^URL\d+$")
_NOT_WORDING = re.compile(r"https?:\S*|\bURL\d+|[@＠] ?\w+|\bRT\b|& ?(?:amp|lt|gt)\b|[\W_]")


def read_idrisi(path: Path) -> Iterator[Labelled]:
    """Of mentions that overlap, the first stays."""
    for post in jsonl.read(path, Options(), Dropped()):
        places: list[tuple[int, int]] = []
        for start, end, _ in sorted(post.marks):
            if not places or start >= places[-1][1]:
                places.append((start, end))
        yield Labelled(post.text, places)


def read_columns(path: Path, place_tags: tuple[str, ...] = PLACE_TAGS) -> Iterator[Labelled]:
    for post in columns.read(path, Options(), Dropped(), _as_typed):
        if post.text:
            yield Labelled(post.text, [(start, end) for start, end, label in post.marks if label in place_tags])


def _as_typed(word: str) -> str:
    """Tweebank has a number for each link, and a few of BTC's tokens run on into the next word."""
    return _NUMBERED_LINK.sub("http://t.co/link", word.strip().partition(" ")[0])


def fingerprint(text: str) -> str:
    """The same for a post and its reposts, however they were tokenised."""
    return hashlib.sha256(_NOT_WORDING.sub("", html.unescape(text)).lower().encode()).hexdigest()[:12]
