"""Marks as spans of a tokenizer's tokens."""

import re

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_geosocial.places.spans import LABEL, PLACES
from spacy_geosocial.training.formats.marked import Dropped, Mark, Marked, disjoint

_HASH = re.compile(r"[#＃]\s*(?=\S)")
_LETTER = re.compile(r"[^\W_]")


def aligned(post: Marked, doc: Doc, dropped: Dropped) -> tuple[list[Span], list[Span]]:
    """The spans, none of which overlap, and the tokens whose label is unknown because a mark was dropped.

    A span takes in the punctuation of its outer tokens, such as the stop of "St.", but never more of a word.
    """
    marks, unknown = [], []
    for mark in post.marks:
        start = mark.start
        if mark.label == LABEL and (sign := _HASH.match(post.text, start, mark.end)):
            start = sign.end()
        span = doc.char_span(start, mark.end, alignment_mode="expand")
        if span and not _LETTER.search(post.text[span.start_char : start] + post.text[mark.end : span.end_char]):
            marks.append(Mark(span.start_char, span.end_char, mark.label))
        else:
            dropped.add(post, mark, "it begins or ends inside a token")
            unknown += [span] if span else []
    spans = [doc.char_span(*mark) for mark in disjoint(post._replace(marks=marks), dropped).marks]
    return list(filter(None, spans)), unknown


def to_doc(post: Marked, nlp: Language, dropped: Dropped, only_places: bool) -> Doc:
    """With the marks in `doc.ents`, which spaCy's `ner` learns from, and in the span group if all are places."""
    doc = nlp.make_doc(post.text)
    spans, unknown = aligned(post, doc, dropped)
    missing = {index for span in unknown for index in range(span.start, span.end)}
    missing -= {index for span in spans for index in range(span.start, span.end)}
    doc.set_ents(spans, missing=[doc[index : index + 1] for index in sorted(missing)], default="outside")
    if only_places:
        doc.spans[PLACES] = spans
    return doc
