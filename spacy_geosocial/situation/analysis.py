"""What the components wrote on a doc, as the plain sections of a record's `analysis`."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc, Span

from spacy_geosocial.places.spans import (
    ALTERNATIVES,
    CONFIDENCE,
    CONTAINER,
    FOCUS,
    IN_AREA,
    PLACE,
    PLACES,
    RELATION,
    SCORE,
)
from spacy_geosocial.posts import Post
from spacy_geosocial.situation.concepts import EVENTS
from spacy_geosocial.situation.digest import class_scores, concepts_section
from spacy_geosocial.text.cleaning import clean_text
from spacy_geosocial.text.hashtags import HASHTAGS, WORDS
from spacy_geosocial.text.language import is_english
from spacy_geosocial.text.normalizing.component import OOV, norm_of


def sections_of(post: Post, doc: Doc, normalizes: bool) -> dict[str, Any]:
    analysis: dict[str, Any] = {}
    if HASHTAGS in doc.spans:
        analysis["hashtags"] = [_extent(post, span) | {"words": WORDS.get(span)} for span in doc.spans[HASHTAGS]]
    if PLACES in doc.spans:
        spans, focus = list(doc.spans[PLACES]), FOCUS.get(doc)
        numbers = {(span.start_char, span.end_char): number for number, span in enumerate(spans)}
        analysis["places"] = [_mention(post, span, numbers.get(CONTAINER.extent(span))) for span in spans]
        analysis["focus"] = focus and focus._asdict()
    if normalizes:
        analysis["normalizer"] = {"text": clean_text(doc, hashtags="keep"), "words": list(_odd_words(doc))}
    if doc.cats:
        analysis["classes"] = {"label": max(doc.cats, key=doc.cats.__getitem__), "scores": class_scores(doc)}
    if EVENTS in doc.spans:
        analysis["concepts"] = concepts_section(doc)
    analysis["english"] = is_english(
        post.text, [(found["start"], found["end"]) for found in analysis.get("places", ())]
    )
    return analysis


def _odd_words(doc: Doc) -> Iterator[dict[str, Any]]:
    for token in doc:
        if kind := OOV.get(token):
            extent = {"text": token.text, "start": token.idx, "end": token.idx + len(token)}
            yield extent | {"norm": norm_of(token), "oov": kind}


def _extent(post: Post, span: Span) -> dict[str, Any]:
    return {"text": post.text[span.start_char : span.end_char], "start": span.start_char, "end": span.end_char}


def _mention(post: Post, span: Span, container: int | None) -> dict[str, Any]:
    place = PLACE.get(span)
    return _extent(post, span) | {
        "score": SCORE.get(span),
        "relation": RELATION.get(span),
        "container": container,
        "in_area": IN_AREA.get(span),
        "place": place and place._asdict(),
        "confidence": CONFIDENCE.get(span),
        "alternatives": [alternative._asdict() for alternative in ALTERNATIVES.get(span)],
    }
