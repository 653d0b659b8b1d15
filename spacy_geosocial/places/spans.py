"""Where the place components write, and what they set on a span."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.scorer import Scorer, get_ner_prf
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import filter_spans, registry

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.extensions import DocValue, SpanLink, SpanValue, SpanValueBySource
from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.atlas import Atlas
from spacy_geosocial.places.local import local_finder
from spacy_geosocial.text.words import Words

PLACES = "places"
CANDIDATES = "place_candidates"
LABEL = "LOC"
PLACE_LABELS = (LABEL, "GPE", "FAC")
PATTERN_LABEL = "PATTERN"
ENTS_RULES = ("keep", "replace", "none")


def _restore_place(stored: Any) -> Place | None:
    return None if stored is None else Place(*stored)


def _restore_places(stored: Any) -> list[Place]:
    return [Place(*place) for place in stored or ()]


def _restore_extents(stored: Any) -> list[tuple[int, int]] | None:
    return None if stored is None else [(start, end) for start, end in stored]


SCORE = SpanValueBySource("score")
PLACE = SpanValue("place", _restore_place)
CONFIDENCE = SpanValue("confidence")
ALTERNATIVES = SpanValue("alternatives", _restore_places)
IN_AREA = SpanValue("in_area")
RELATION = SpanValue("relation")
CONTAINER = SpanLink("container", PLACES)
FOCUS = DocValue("focus", _restore_place)
CHECKED_EXTENTS = DocValue("checked_places", _restore_extents)  # a person's, in characters; they are all of its places


class Recogniser:
    """A component that writes `doc.spans["places"]`. Its name is the `id_` of each span that it writes.

    `ents` says what happens where a place overlaps an entity that is in `doc.ents` already: the entity is kept,
    or replaced. With "none", `doc.ents` is left alone.
    """

    def __init__(self, name: str, atlas: Atlas, ents: str) -> None:
        if ents not in ENTS_RULES:
            raise GeosocialError(f"{name}: ents is {ents!r}, but must be one of {', '.join(ENTS_RULES)}")
        self.name = name
        self.atlas = atlas
        self.ents = ents

    def write_places(self, doc: Doc, words: Words, found: Iterable[tuple[int, int, float]]) -> None:
        """Write what was found, unless a person has checked the doc's places."""
        spans = _checked_spans(doc, self.name)
        if spans is None:
            spans = self._found_spans(doc, words, found)
        if PLACES in doc.spans:
            _unmirror(doc)
        doc.spans[PLACES] = SpanGroup(doc, name=PLACES, attrs={"recogniser": self.name}, spans=spans)
        if spans and self.ents != "none":
            self._mirror(doc, spans)

    def _found_spans(self, doc: Doc, words: Words, found: Iterable[tuple[int, int, float]]) -> list[Span]:
        """With the regions' names, and `geo_ruler`'s patterns, which win any overlap."""
        if regions := self.atlas.derived(local_finder):
            found = regions.merged(words.texts, found)
        patterns = pattern_matches(doc)
        taken = {index for span in patterns for index in range(span.start, span.end)}
        mentions = [(span.start, span.end, 1.0, span.kb_id_) for span in patterns]
        for first, last, score in found:
            start, end = words.in_doc(first, last)
            if taken.isdisjoint(range(start, end)):
                mentions.append((start, end, score, ""))
        spans = []
        for start, end, score, place_id in sorted(mentions):
            spans.append(Span(doc, start, end, LABEL, kb_id=place_id, span_id=self.name))
            SCORE.set(spans[-1], score)
        return spans

    def _mirror(self, doc: Doc, spans: list[Span]) -> None:
        covering = {index: entity for entity in doc.ents for index in range(entity.start, entity.end)}
        if covering and self.ents == "keep":
            spans = [span for span in spans if covering.keys().isdisjoint(range(span.start, span.end))]
        elif covering:
            replaced = {covering[index] for span in spans for index in range(span.start, span.end) if index in covering}
            doc.set_ents([], outside=list(replaced), default="unmodified")
        # Other tokens stay unset, not "outside", which would stop a later recogniser from labelling them.
        doc.set_ents(spans, default="unmodified")


def places_of(doc: Doc, ent_labels: list[str], needed_by: str) -> SpanGroup:
    """The doc's places. Where no recogniser of ours has run, they are another's entities with these labels."""
    if PLACES not in doc.spans:
        if not doc.has_annotation("ENT_IOB"):
            raise GeosocialError(f"{needed_by} needs a recogniser before it: add geo_crf, geo_ruler or spaCy's ner")
        checked = _checked_spans(doc, needed_by)
        doc.spans[PLACES] = [ent for ent in doc.ents if ent.label_ in ent_labels] if checked is None else checked
    return doc.spans[PLACES]


def _checked_spans(doc: Doc, source: str) -> list[Span] | None:
    if (extents := CHECKED_EXTENTS.get(doc)) is None:
        return None
    aligned = (doc.char_span(start, end, LABEL, alignment_mode="expand") for start, end in extents)
    spans = filter_spans(filter(None, aligned))
    for span in spans:
        span.id_ = source
        SCORE.set(span, 1.0)
    return spans


def pattern_matches(doc: Doc) -> list[Span]:
    candidates = doc.spans.get(CANDIDATES)
    if candidates is None or not candidates.attrs.get("patterns"):
        return []
    return [span for span in candidates if span.label_ == PATTERN_LABEL]


def _unmirror(doc: Doc) -> None:
    """Take the places that are about to be replaced out of `doc.ents`, where we put them."""
    if stale := [span for span in doc.spans[PLACES] if span.id and span[0].ent_id == span.id]:
        doc.set_ents([], missing=stale, default="unmodified")
        for span in stale:
            for token in span:
                token.ent_id = token.ent_kb_id = 0


def score_places(examples: Iterable[Example], labels: Iterable[str]) -> dict[str, Any]:
    """Exact-span precision, recall and F-score, under the names that spaCy's tables show."""
    examples = list(examples)
    references = {id(example.reference) for example in examples}

    def places(doc: Doc, _: str) -> list[Span]:
        return gold_places(doc, labels) if id(doc) in references else list(doc.spans.get(PLACES, ()))

    return Scorer.score_spans(examples, f"spans_{PLACES}", getter=places, labeled=False, allow_overlap=True)


@registry.scorers("spacy_geosocial.NerScorer.v1")
def make_ner_scorer(gold_labels: list[str]) -> Callable[..., dict[str, Any]]:
    """For spaCy's `ner`: its own scores, and those of the places that `geo_locatives` makes of its entities."""
    return partial(_score_ner, gold_labels=gold_labels)


def _score_ner(examples: Iterable[Example], gold_labels: list[str], **_: Any) -> dict[str, Any]:
    examples = list(examples)
    return get_ner_prf(examples) | score_places(examples, gold_labels)


def gold_places(reference: Doc, labels: Iterable[str]) -> list[Span]:
    """A labelled doc's "places" group or, where it has none, its entities with one of these labels."""
    if PLACES in reference.spans:
        return list(reference.spans[PLACES])
    return [entity for entity in reference.ents if entity.label_ in labels]
