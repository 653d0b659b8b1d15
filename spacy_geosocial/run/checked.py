"""The mentions that a person has settled on, which no recogniser replaces."""

from contextlib import suppress
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_geosocial.places.spans import CHECKED_EXTENTS
from spacy_geosocial.posts import Post, make_doc
from spacy_geosocial.run.earlier import damage

CHECKED = "checked"  # the section with the start and end of each
ADDED = "added"  # on a mention that the recogniser had missed


def checked_extents(post: Post) -> list[tuple[int, int]] | None:
    """None if nobody has checked the post, or if they no longer fit its text."""
    if CHECKED in post.analysis and not damage(post, ["places"]):
        with suppress(TypeError, ValueError):
            extents = [(int(start), int(end)) for start, end in post.analysis[CHECKED]]
            if all(0 <= start < end <= len(post.text) for start, end in extents):
                return extents
    return None


def checked_doc(nlp: Language, post: Post, extents: list[tuple[int, int]] | None) -> Doc:
    doc = make_doc(nlp, post)
    CHECKED_EXTENTS.set(doc, extents)
    return doc


def mark_added(mentions: list[dict[str, Any]], earlier: list[dict[str, Any]]) -> None:
    found = {(mention["start"], mention["end"]) for mention in earlier if not mention.get(ADDED)}
    for mention in mentions:
        if (mention["start"], mention["end"]) not in found:
            mention[ADDED] = True
