from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.places.resolver import resolver_of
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
from spacy_geosocial.posts import Post, make_doc
from spacy_geosocial.posts.post import ANALYSIS_VERSION
from spacy_geosocial.posts.writers import Annotated
from spacy_geosocial.text.cleaning import clean_text
from spacy_geosocial.text.hashtags import HASHTAGS, WORDS
from spacy_geosocial.text.normalizing.component import OOV, Normalizer, norm_of

POSTS_AT_ONCE = 1000


def annotate(nlp: Language, posts: Iterable[Post]) -> Iterator[Annotated]:
    """Each post as the plain record that `geosocial annotate` writes, in order and in constant memory."""
    resolver = resolver_of(nlp)
    settings = {"area": resolver.area or WORLD, "gazetteers": resolver.atlas.region_names} if resolver else {}
    normalizes = any(isinstance(component, Normalizer) for _, component in nlp.pipeline)
    for batch in minibatch(posts, POSTS_AT_ONCE):
        # spaCy would otherwise keep every word and link that it has ever seen.
        with nlp.memory_zone():
            docs = nlp.pipe(make_doc(nlp, post) for post in batch)
            records = [_record(post, doc, settings, normalizes) for post, doc in zip(batch, docs, strict=True)]
        yield from records


def _record(post: Post, doc: Doc, settings: dict[str, Any], normalizes: bool) -> Annotated:
    analysis = {"version": ANALYSIS_VERSION, **post.analysis, **settings}
    if HASHTAGS in doc.spans:
        analysis["hashtags"] = [_extent(post, span) | {"words": WORDS.get(span)} for span in doc.spans[HASHTAGS]]
    if PLACES in doc.spans:
        spans, focus = list(doc.spans[PLACES]), FOCUS.get(doc)
        numbers = {(span.start_char, span.end_char): number for number, span in enumerate(spans)}
        analysis["places"] = [_mention(post, span, numbers.get(CONTAINER.extent(span))) for span in spans]
        analysis["focus"] = focus and focus._asdict()
    if normalizes:
        analysis["normalizer"] = {"text": clean_text(doc, hashtags="keep"), "words": list(_odd_words(doc))}
    return {**post.facts(), "text": post.text, **post.added, "source": post.source, "analysis": analysis}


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
