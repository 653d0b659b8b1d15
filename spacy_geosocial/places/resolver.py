"""The `geo_resolver` component."""

from itertools import zip_longest

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Gazetteer, world
from spacy_geosocial.places.resolution import Mention, PlaceChooser
from spacy_geosocial.places.spans import ALTERNATIVES, CONFIDENCE, PLACE, PLACES, pattern_matches

_JOINERS = frozenset({"", ",", "in", "in the", "(", "#", ", #", ",#", "in #"})
_SCENE_WORDS = frozenset("# in at near around across throughout downtown".split())
_LONGEST_JOINER = 4  # tokens, with any white space


class Resolver:
    """Puts each span of `doc.spans["places"]` at a place."""

    def __init__(self, gazetteer: Gazetteer, ent_labels: list[str]) -> None:
        self._choose = PlaceChooser(gazetteer)
        self.ent_labels = ent_labels

    def __call__(self, doc: Doc) -> Doc:
        if PLACES not in doc.spans:
            if not doc.has_annotation("ENT_IOB"):
                raise GeosocialError("geo_resolver needs a recogniser before it: add geo_crf, geo_ruler or spaCy's ner")
            doc.spans[PLACES] = [entity for entity in doc.ents if entity.label_ in self.ent_labels]
        group = doc.spans[PLACES]
        if not len(group):
            return doc
        numbered = sorted(enumerate(group), key=lambda pair: pair[1].start)
        spans = [span for _, span in numbered]
        fixed = {(span.start, span.end): span.kb_id_ for span in pattern_matches(doc)}
        mentions = [
            Mention(span.text, _is_joined(span, following), _is_scene(span), fixed.get((span.start, span.end), ""))
            for span, following in zip_longest(spans, spans[1:])
        ]
        for (number, span), (place, confidence, alternatives) in zip(numbered, self._choose(mentions), strict=True):
            PLACE.set(span, place and tuple(place))
            CONFIDENCE.set(span, confidence)
            ALTERNATIVES.set(span, tuple(map(tuple, alternatives)))
            # Span groups and `doc.ents` hand out copies, so the id is written back to both.
            span.kb_id = doc.vocab.strings.add(place.id if place else "")
            group[number] = span
            if _is_entity(span) and span[0].ent_type_ in self.ent_labels:
                for token in span:
                    token.ent_kb_id = span.kb_id
        return doc


def _is_joined(span: Span, following: Span | None) -> bool:
    if following is None or not 0 <= following.start - span.end <= _LONGEST_JOINER:
        return False
    return " ".join(span.doc[span.end : following.start].text.lower().split()) in _JOINERS


def _is_scene(span: Span) -> bool:
    """Not "from Toronto", nor "Texas sends help". A name that is glued to another word is in a hashtag."""
    if not span.start:
        return span.end < len(span.doc) and span.doc[span.end].text in (":", "-", "–")
    before = span.doc[span.start - 1]
    return before.lower_ in _SCENE_WORDS or (before.is_alpha and not before.whitespace_)


def _is_entity(span: Span) -> bool:
    """Whether `doc.ents` has an entity with just these tokens."""
    doc, first = span.doc, span[0]
    if first.ent_iob_ != "B" or (span.end < len(doc) and doc[span.end].ent_iob_ == "I"):
        return False
    return all(doc[index].ent_iob_ == "I" for index in range(span.start + 1, span.end))


@Language.factory(
    "geo_resolver",
    default_config={"ent_labels": ["LOC", "GPE", "FAC"]},
    requires=["doc.spans"],
    assigns=["token.ent_kb_id", "span._.place", "span._.confidence", "span._.alternatives"],
)
def make_resolver(nlp: Language, name: str, ent_labels: list[str]) -> Resolver:
    return Resolver(world(), ent_labels)
