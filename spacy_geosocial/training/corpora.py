"""Readers of the public corpora, and the list of posts that must stay out of training."""

import hashlib
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

from spacy_geosocial.training.labelled import Labelled

PLACE_TAGS = ("LOC", "location")
_CLOSING = re.compile(r"[.,!?:;)%…]+|['’](?:s|m|d|re|ve|ll)|n['’]t", re.IGNORECASE)
_NOT_WORDING = re.compile(r"https?:\S*|\bURL\d+|[@＠] ?\w+|\bRT\b|& ?(?:amp|lt|gt)\b|[\W_]")


def read_idrisi(path: Path) -> Iterator[Labelled]:
    with path.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            places: list[tuple[int, int]] = []
            for start, end in sorted(
                (span["start_offset"], span["end_offset"]) for span in record["location_mentions"]
            ):
                if not places or start >= places[-1][1]:
                    places.append((start, end))
            yield Labelled(record["text"], places)


def read_columns(path: Path, place_tags: tuple[str, ...] = PLACE_TAGS) -> Iterator[Labelled]:
    """A token and its BIO tag on each line. The tokens are joined again much as they were typed."""
    for block in re.split(r"\n\s*\n", path.read_text(encoding="utf-8")):
        text, places, glued = "", list[tuple[int, int]](), True
        for word, *_, tag in (row for row in map(str.split, block.splitlines()) if len(row) > 1):
            if word == "-DOCSTART-":
                continue
            word = re.sub(r"^URL\d+$", "http://t.co/link", word)
            text += "" if glued or _CLOSING.fullmatch(word) else " "
            if tag[2:] in place_tags:
                continues = tag[0] == "I" and places and not text[places[-1][1] :].strip()
                places.append((places.pop()[0] if continues else len(text), len(text) + len(word)))
            text += word
            glued = word in ("#", "@", "(", "$")
        if text:
            yield Labelled(text, places)


def fingerprint(text: str) -> str:
    """The same for a post and its reposts, however they were tokenised."""
    return hashlib.sha256(_NOT_WORDING.sub("", html.unescape(text)).lower().encode()).hexdigest()[:12]
