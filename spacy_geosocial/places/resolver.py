"""The `geo_resolver` component."""

import math

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Gazetteer, world
from spacy_geosocial.gazetteer.area import parse_area
from spacy_geosocial.places.context import Author, Mention, Name
from spacy_geosocial.places.distances import offset_of
from spacy_geosocial.places.focus import focus_of
from spacy_geosocial.places.relations import Locative, read_locatives
from spacy_geosocial.places.resolution import PlaceChooser, Resolution
from spacy_geosocial.places.spans import (
    ALTERNATIVES,
    CONFIDENCE,
    CONTAINER,
    FOCUS,
    IN_AREA,
    PLACE,
    RELATION,
    pattern_matches,
    places_of,
)
from spacy_geosocial.posts.post import checked_geotag, post_of

_NOT_THE_SCENE = frozenset({None, "from", "to", "toward", "towards", "into"})
_DATELINE_ENDS = (":", " -", " –")
_CUTS = ("…", "...")


class Resolver:
    """Puts each span of `doc.spans["places"]` at a place."""

    def __init__(self, nlp: Language, name: str, gazetteer: Gazetteer, ent_labels: list[str], area: str | None) -> None:
        self._nlp = nlp
        self.name = name
        self.ent_labels = ent_labels
        self._gazetteer = gazetteer
        self._choose = PlaceChooser(gazetteer, parse_area(gazetteer, area))

    @property
    def area(self) -> str | None:
        """Set it to a name, a box or None."""
        return self._choose.area.text if self._choose.area else None

    @area.setter
    def area(self, text: str | None) -> None:
        self._choose = PlaceChooser(self._gazetteer, parse_area(self._gazetteer, text))
        # The config is what spaCy saves.
        self._nlp.get_pipe_config(self.name)["area"] = self.area

    def __call__(self, doc: Doc) -> Doc:
        group = places_of(doc, self.ent_labels, self.name)
        if not len(group):
            FOCUS.set(doc, None)
            return doc
        numbered = sorted(enumerate(group), key=lambda pair: pair[1].start)
        spans = [span for _, span in numbered]
        has_locatives = group.attrs.get("locatives", False)
        mentions = _mentions(doc, spans, has_locatives)
        resolutions = self._choose(mentions, _author(doc))
        for (number, span), mention, resolution in zip(numbered, mentions, resolutions, strict=True):
            self._write(span, resolution)
            # Span groups hand out copies, so the id is written back.
            group[number] = span  # type: ignore[index]
            if has_locatives and mention.container is not None:
                CONTAINER.uphold(span, resolution.container is not None)
        focus = focus_of(self._gazetteer, mentions, resolutions)
        FOCUS.set(doc, focus and tuple(focus))
        return doc

    def _write(self, span: Span, resolution: Resolution) -> None:
        place = resolution.place
        PLACE.set(span, place and tuple(place))
        CONFIDENCE.set(span, resolution.confidence)
        ALTERNATIVES.set(span, tuple(map(tuple, resolution.alternatives)))
        IN_AREA.set(span, resolution.in_area)
        span.kb_id = span.doc.vocab.strings.add(place.id if place else "")
        if len(span) and _is_entity(span) and span[0].ent_type_ in self.ent_labels:
            for token in span:
                token.ent_kb_id = span.kb_id


def resolver_of(nlp: Language) -> Resolver | None:
    return next((component for _, component in nlp.pipeline if isinstance(component, Resolver)), None)


def _mentions(doc: Doc, spans: list[Span], has_locatives: bool) -> list[Mention]:
    text, extents = doc.text, [(span.start_char, span.end_char) for span in spans]
    if has_locatives:
        numbers = {extent: number for number, extent in enumerate(extents)}
        locatives = [
            Locative(RELATION.get(span), numbers.get(CONTAINER.extent(span, even_withdrawn=True))) for span in spans
        ]
    else:
        locatives = read_locatives(text, extents)
    fixed = {(span.start_char, span.end_char): span.kb_id_ for span in pattern_matches(doc)}
    return [
        Mention(
            Name(
                text[start:end],
                fixed.get((start, end), ""),
                text.startswith(_CUTS, end) or text.endswith("…", start, end),
            ),
            relation,
            offset_of(relation) if has_locatives else None,
            container,
            relation not in _NOT_THE_SCENE or _stands_out(text, start, end),
        )
        for (start, end), (relation, container) in zip(extents, locatives, strict=True)
    ]


def _stands_out(text: str, start: int, end: int) -> bool:
    """As a dateline, or in a hashtag, where a name follows a "#" or is glued to another word."""
    return text.startswith(_DATELINE_ENDS, end) if not start else text[start - 1] == "#" or text[start - 1].isalpha()


def _author(doc: Doc) -> Author:
    post = post_of(doc)
    if not post:
        return Author()
    profile = post.get("profile")
    if isinstance(profile, float) and math.isnan(profile):  # a table's missing value
        profile = None
    if not isinstance(profile, str | None):
        raise GeosocialError(f"a post's profile must be text, and is {profile!r}")
    return Author(checked_geotag(post.get("geotag")), profile)


def _is_entity(span: Span) -> bool:
    """Whether `doc.ents` has an entity with just these tokens."""
    doc, first = span.doc, span[0]
    if first.ent_iob_ != "B" or (span.end < len(doc) and doc[span.end].ent_iob_ == "I"):
        return False
    return all(doc[index].ent_iob_ == "I" for index in range(span.start + 1, span.end))


@Language.factory(
    "geo_resolver",
    default_config={"ent_labels": ["LOC", "GPE", "FAC"], "area": None},
    requires=["doc.spans"],
    assigns=[
        "token.ent_kb_id",
        "span._.place",
        "span._.confidence",
        "span._.alternatives",
        "span._.in_area",
        "doc._.focus",
    ],
)
def make_resolver(nlp: Language, name: str, ent_labels: list[str], area: str | None) -> Resolver:
    return Resolver(nlp, name, world(), ent_labels, area)
