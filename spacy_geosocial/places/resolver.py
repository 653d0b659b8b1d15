"""The `geo_resolver` component."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_geosocial import packed
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.area import parse_area
from spacy_geosocial.gazetteer.atlas import Atlas, atlas_of
from spacy_geosocial.gazetteer.place import distance_km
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
from spacy_geosocial.places.street_cues import read_street_cues
from spacy_geosocial.posts.post import checked_geotag, post_of

FORMAT_VERSION = 1
WIDEST_BOX_KM = 150  # from corner to corner: a large city's
_NOT_THE_SCENE = frozenset({None, "from", "to", "toward", "towards", "into"})
_DATELINE_ENDS = (":", " -", " –")
_CUTS = ("…", "...")


class Resolver:
    """Puts each span of `doc.spans["places"]` at a place. It also holds the settings of the pipeline's gazetteer."""

    def __init__(self, nlp: Language, name: str, atlas: Atlas, ent_labels: list[str], area: str | None) -> None:
        self._nlp = nlp
        self.name = name
        self.ent_labels = ent_labels
        self.atlas = atlas
        self._area = parse_area(atlas.world, area)

    @property
    def area(self) -> str | None:
        """Set it to a name, a box or None."""
        return self._area.text if self._area else None

    @area.setter
    def area(self, text: str | None) -> None:
        self._area = parse_area(self.atlas.world, text)
        self.atlas.forget(self._make_chooser)
        # The config is what spaCy saves.
        self._nlp.get_pipe_config(self.name)["area"] = self.area

    @property
    def gazetteers(self) -> list[str]:
        """The files of the regions that are laid over the world."""
        return list(self.atlas.paths)

    def add_gazetteers(self, paths: Iterable[Path | str]) -> None:
        """Lay more regions over the world, for every component of the pipeline."""
        if isinstance(paths, Path | str):
            raise GeosocialError(f"{self.name}: give a list of files, and not {paths!r}")
        names = list(map(str, paths))
        # One that is given again may have been rebuilt.
        laid = zip(self.gazetteers, self.atlas.regions, strict=True)
        self._lay([*self.gazetteers, *names], {name: region for name, region in laid if name not in names})

    def _lay(self, names: Iterable[Path | str], copies: Mapping[str, Any]) -> None:
        self.atlas.lay_now(names, copies)
        self._nlp.get_pipe_config(self.name)["gazetteers"] = self.gazetteers

    def _make_chooser(self, atlas: Atlas) -> PlaceChooser:
        return PlaceChooser(atlas, self._area)

    def __call__(self, doc: Doc) -> Doc:
        group = places_of(doc, self.ent_labels, self.name)
        if not len(group):
            FOCUS.set(doc, None)
            return doc
        numbered = sorted(enumerate(group), key=lambda pair: pair[1].start)
        spans = [span for _, span in numbered]
        has_locatives = group.attrs.get("locatives", False)
        mentions = _mentions(doc, spans, has_locatives)
        choose = self.atlas.derived(self._make_chooser)
        if self.atlas.paths and any(choose.is_local(mention.name) for mention in mentions):
            cues = read_street_cues(doc.text, [(span.start_char, span.end_char) for span in spans])
            mentions = [mention._replace(street=own) for mention, own in zip(mentions, cues, strict=True)]
        resolutions = choose(mentions, _author(doc))
        for (number, span), mention, resolution in zip(numbered, mentions, resolutions, strict=True):
            self._write(span, resolution)
            # Span groups hand out copies, so the id is written back.
            group[number] = span  # type: ignore[index]
            if has_locatives and mention.container is not None:
                CONTAINER.uphold(span, resolution.container is not None)
        focus = focus_of(self.atlas.world, mentions, resolutions)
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

    def to_bytes(self, **_: Any) -> bytes:
        return srsly.msgpack_dumps({"version": FORMAT_VERSION, "regions": self.atlas.contents()})

    def from_bytes(self, data: bytes, **_: Any) -> Resolver:
        stored: Any = srsly.msgpack_loads(data)
        packed.check_version(self.name, stored["version"], FORMAT_VERSION)
        self._lay(stored["regions"], stored["regions"])
        return self

    def to_disk(self, path: Path | str, **_: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        contents = self.atlas.contents()
        for number, content in enumerate(contents.values()):
            packed.save(Path(path, f"{number}.gaz"), content)
        srsly.write_json(Path(path, "regions.json"), {"version": FORMAT_VERSION, "regions": list(contents)})

    def from_disk(self, path: Path | str, **_: Any) -> Resolver:
        """The config says which regions to lay. Those that were saved are read from their copies."""
        stored: Any = srsly.read_json(Path(path, "regions.json"))
        packed.check_version(self.name, stored["version"], FORMAT_VERSION)
        copies = {name: Path(path, f"{number}.gaz") for number, name in enumerate(stored["regions"])}
        # spaCy doubles a "$" in a config.
        names = [name if name in copies else name.replace("$$", "$") for name in self.gazetteers]
        self._lay(names or copies, copies)
        return self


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
    geotag, box = post.get("geotag"), post.get("box")
    # The middle of a state or a country says nothing of which town is near.
    if box and isinstance(geotag, dict) and geotag.get("approximate"):
        geotag = geotag if distance_km(box[1], box[0], box[3], box[2]) < WIDEST_BOX_KM else None
    return Author(checked_geotag(geotag), profile)


def _is_entity(span: Span) -> bool:
    """Whether `doc.ents` has an entity with just these tokens."""
    doc, first = span.doc, span[0]
    if first.ent_iob_ != "B" or (span.end < len(doc) and doc[span.end].ent_iob_ == "I"):
        return False
    return all(doc[index].ent_iob_ == "I" for index in range(span.start + 1, span.end))


@Language.factory(
    "geo_resolver",
    default_config={"ent_labels": ["LOC", "GPE", "FAC"], "area": None, "gazetteers": []},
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
def make_resolver(nlp: Language, name: str, ent_labels: list[str], area: str | None, gazetteers: list[str]) -> Resolver:
    if gazetteers:
        atlas_of(nlp).lay(gazetteers)
    return Resolver(nlp, name, atlas_of(nlp), ent_labels, area)
