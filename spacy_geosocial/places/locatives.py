"""The `geo_locatives` component."""

import re
from typing import Any

from spacy.attrs import SHAPE
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.vocab import Vocab

from spacy_geosocial.memo import Memo
from spacy_geosocial.places.coordinates import find_coordinates
from spacy_geosocial.places.relations import read_locatives
from spacy_geosocial.places.spans import CONTAINER, LABEL, PLACES, RELATION, SCORE, places_of

_ANGLE_SHAPE = re.compile(r"d\.d|[°˚]|dx")  # the "º" that some type for a degree is a letter


class Locatives:
    """Adds typed coordinates to `doc.spans["places"]`, and writes each mention's relation and container."""

    def __init__(self, vocab: Vocab, name: str, ent_labels: list[str]) -> None:
        self.vocab = vocab
        self.name = name
        self.ent_labels = ent_labels
        self._is_angle = Memo[int, bool](lambda shape: bool(_ANGLE_SHAPE.search(vocab.strings[shape])), 20_000)

    def __reduce__(self) -> tuple[Any, ...]:
        return Locatives, (self.vocab, self.name, self.ent_labels)

    def __call__(self, doc: Doc) -> Doc:
        group = places_of(doc, self.ent_labels, self.name)
        if not len(group) and not self._may_have_coordinates(doc):
            return doc
        text = doc.text
        for start, end in find_coordinates(text):
            group = self._with_coordinates(group, doc.char_span(start, end, LABEL, alignment_mode="expand"))
        if len(group):
            spans = sorted(group, key=lambda span: span.start)
            extents = [(span.start_char, span.end_char) for span in spans]
            for span, (relation, container) in zip(spans, read_locatives(text, extents), strict=True):
                RELATION.set(span, relation)
                CONTAINER.set(span, None if container is None else spans[container])
            group.attrs["locatives"] = True
        return doc

    def _may_have_coordinates(self, doc: Doc) -> bool:
        """By the tokens' shapes, since putting a doc's text together costs more than all else here."""
        return any(map(self._is_angle.__getitem__, doc.to_array(SHAPE).tolist()))

    def _with_coordinates(self, group: SpanGroup, pair: Span | None) -> SpanGroup:
        # A link is one token, and is no mention even where it holds a point.
        if pair is None or pair[0].like_url or any(span.start <= pair.start and pair.end <= span.end for span in group):
            return group
        pair.id_ = self.name
        SCORE.set(pair, 1.0)
        spans = [pair, *(span for span in group if span.end <= pair.start or pair.end <= span.start)]
        spans.sort(key=lambda span: span.start)
        pair.doc.spans[PLACES] = SpanGroup(pair.doc, name=PLACES, attrs=group.attrs, spans=spans)
        return pair.doc.spans[PLACES]


@Language.factory(
    "geo_locatives",
    default_config={"ent_labels": ["LOC", "GPE", "FAC"]},
    requires=["doc.spans"],
    assigns=["doc.spans", "span._.relation", "span._.container"],
)
def make_locatives(nlp: Language, name: str, ent_labels: list[str]) -> Locatives:
    return Locatives(nlp.vocab, name, ent_labels)
