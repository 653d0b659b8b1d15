"""The `geo_ruler` component."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.matcher import Matcher, PhraseMatcher
from spacy.schemas import validate_token_pattern
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import filter_spans

from spacy_geosocial import packed
from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.atlas import Atlas, atlas_of
from spacy_geosocial.places.local import local_finder
from spacy_geosocial.places.name_odds import NameOdds, likely_places
from spacy_geosocial.places.spans import CANDIDATES, PATTERN_LABEL, PLACE_LABELS, PLACES, Recogniser, score_places
from spacy_geosocial.text.words import Words

Pattern = dict[str, Any]
FORMAT_VERSION = 1
GAZETTEER_LABEL = "GAZETTEER"


class Ruler(Recogniser):
    """Writes gazetteer and pattern matches as candidates, and the likely ones as places until a recogniser does."""

    def __init__(self, nlp: Language, name: str, atlas: Atlas, ents: str) -> None:
        super().__init__(name, atlas, ents)
        self._nlp = nlp
        self._find_names = NameOdds(atlas.world)
        self._clear()

    def __call__(self, doc: Doc) -> Doc:
        words = Words(doc)
        names = self._find_names(words.texts)
        extents = [name[:2] for name in names]
        if (regions := self.atlas.derived(local_finder)) and (matches := regions.matches(words.texts)):
            extents = sorted({*extents, *(match[:2] for match in matches)})
        candidates = [Span(doc, *words.in_doc(*extent), GAZETTEER_LABEL) for extent in extents]
        if self.patterns:
            candidates = sorted([*self._match_patterns(doc), *candidates], key=lambda span: span.start)
        doc.spans[CANDIDATES] = SpanGroup(
            doc, name=CANDIDATES, attrs={"patterns": bool(self.patterns)}, spans=candidates
        )
        if PLACES not in doc.spans or doc.spans[PLACES].attrs.get("recogniser") == self.name:
            self.write_places(doc, words, likely_places(words.texts, names))
        return doc

    def _match_patterns(self, doc: Doc) -> list[Span]:
        matches = [match for matcher in (self._phrases, self._token_patterns) if len(matcher) for match in matcher(doc)]
        place_ids = self._place_ids
        return filter_spans(Span(doc, start, end, PATTERN_LABEL, kb_id=place_ids[key]) for key, start, end in matches)

    def add_patterns(self, patterns: Iterable[Pattern]) -> None:
        """Each is `{"pattern": a name or spaCy's token pattern}`, with the gazetteer's `"id"` if it means one place."""
        patterns = list(patterns)
        for pattern in patterns:
            self._check(pattern)
        self._add(patterns)

    def _add(self, patterns: Iterable[Pattern]) -> None:
        for pattern in patterns:
            place_id = pattern.get("id") or ""
            key = f"place {place_id}"
            self._place_ids[self._nlp.vocab.strings.add(key)] = place_id
            if isinstance(pattern["pattern"], str):
                self._phrases.add(key, [self._nlp.make_doc(pattern["pattern"].strip())])
            else:
                self._token_patterns.add(key, [pattern["pattern"]])
            self.patterns.append(dict(pattern))

    def _check(self, pattern: Pattern) -> None:
        body = pattern.get("pattern") if isinstance(pattern, dict) else None
        if not (body.strip() if isinstance(body, str) else isinstance(body, list) and body):
            raise GeosocialError(f'{self.name}: {pattern!r} needs a "pattern": a name, or a list of token patterns')
        if isinstance(body, list) and (faults := validate_token_pattern(body)):
            raise GeosocialError(f"{self.name}: {pattern!r} is no valid token pattern: {faults[0]}")
        if pattern.get("id") and self.atlas.get(str(pattern["id"])) is None:
            raise GeosocialError(f"{self.name}: the gazetteer has no place with the id {pattern['id']!r}")

    def _clear(self) -> None:
        self.patterns: list[Pattern] = []
        self._place_ids: dict[int, str] = {}
        self._phrases = PhraseMatcher(self._nlp.vocab, attr="LOWER")
        self._token_patterns = Matcher(self._nlp.vocab)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        patterns: list[Pattern] | None = None,
    ) -> None:
        if patterns is not None:
            self._clear()
            self.add_patterns(patterns)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        return score_places(examples, PLACE_LABELS)

    def to_bytes(self, **_: Any) -> bytes:
        return srsly.json_dumps({"version": FORMAT_VERSION, "patterns": self.patterns}).encode()

    def from_bytes(self, data: bytes, **_: Any) -> Ruler:
        stored: Any = srsly.json_loads(data)
        packed.check_version(self.name, stored["version"], FORMAT_VERSION)
        self._clear()
        # Unchecked, since an id may be of a region that is yet to be loaded.
        with self.atlas.world_alone():
            self._add(stored["patterns"])
        return self

    def to_disk(self, path: Path | str, **_: Any) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, "patterns.json").write_bytes(self.to_bytes())

    def from_disk(self, path: Path | str, **_: Any) -> Ruler:
        return self.from_bytes(Path(path, "patterns.json").read_bytes())


@Language.factory(
    "geo_ruler",
    default_config={"ents": "keep"},
    assigns=["doc.spans", "doc.ents", "token.ent_iob", "token.ent_type", "span._.score"],
)
def make_ruler(nlp: Language, name: str, ents: str) -> Ruler:
    return Ruler(nlp, name, atlas_of(nlp), ents)
