"""The `geo_locatives` component."""

import re
from typing import Any

from spacy.attrs import SHAPE
from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.vocab import Vocab

from spacy_geosocial.gazetteer import Gazetteer, world
from spacy_geosocial.memo import Memo
from spacy_geosocial.places.coordinates import find_coordinates
from spacy_geosocial.places.relations import read_locatives
from spacy_geosocial.places.spans import CHECKED_EXTENTS, CONTAINER, LABEL, PLACES, RELATION, SCORE, places_of

_ANGLE_SHAPE = re.compile(r"d\.d|[°˚]|d[xX]")  # "14N", and the letter "º" that some type for a degree


class Locatives:
    """Adds typed coordinates to `doc.spans["places"]`, and writes each mention's relation and container."""

    def __init__(self, vocab: Vocab, name: str, gazetteer: Gazetteer, ent_labels: list[str]) -> None:
        self.vocab = vocab
        self.name = name
        self.gazetteer = gazetteer
        self.ent_labels = ent_labels
        self._is_angle = Memo[int, bool](lambda shape: bool(_ANGLE_SHAPE.search(vocab.strings[shape])), 20_000)

    def __reduce__(self) -> tuple[Any, ...]:
        return Locatives, (self.vocab, self.name, self.gazetteer, self.ent_labels)

    def __call__(self, doc: Doc) -> Doc:
        group = places_of(doc, self.ent_labels, self.name)
        if not len(group) and not self._may_have_coordinates(doc):
            return doc
        text = doc.text
        if CHECKED_EXTENTS.get(doc) is None and (extents := list(find_coordinates(self.gazetteer, text))):
            doc.spans[PLACES] = self._with_coordinates(doc, group, extents)
            group = doc.spans[PLACES]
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

    def _with_coordinates(self, doc: Doc, group: SpanGroup, extents: list[tuple[int, int]]) -> SpanGroup:
        """They replace the spans that overlap them, unless one holds them whole."""
        covering = {index: span for span in group for index in range(span.start, span.end)}
        pairs = []
        for pair in filter(None, (doc.char_span(*extent, LABEL, alignment_mode="expand") for extent in extents)):
            holder = covering.get(pair.start)
            # A link is one token, and is no mention even where it holds a point.
            if not pair[0].like_url and (holder is None or holder.end < pair.end):
                pair.id_ = self.name
                SCORE.set(pair, 1.0)
                pairs.append(pair)
        taken = {index for pair in pairs for index in range(pair.start, pair.end)}
        spans = [*pairs, *(span for span in group if taken.isdisjoint(range(span.start, span.end)))]
        return SpanGroup(doc, name=PLACES, attrs=group.attrs, spans=sorted(spans, key=lambda span: span.start))


@Language.factory(
    "geo_locatives",
    default_config={"ent_labels": ["LOC", "GPE", "FAC"]},
    requires=["doc.spans"],
    assigns=["doc.spans", "span._.relation", "span._.container"],
)
def make_locatives(nlp: Language, name: str, ent_labels: list[str]) -> Locatives:
    return Locatives(nlp.vocab, name, world(), ent_labels)
