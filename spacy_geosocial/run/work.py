"""What is done to a batch of posts, in whichever process."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.post import ANALYSIS_VERSION
from spacy_geosocial.posts.writers import Annotated, Writer
from spacy_geosocial.run.checked import CHECKED, checked_doc, checked_extents, mark_added
from spacy_geosocial.run.components import classes_of, unmade
from spacy_geosocial.run.corrections import Corrections
from spacy_geosocial.run.earlier import damage, has_section
from spacy_geosocial.run.filters import Filters
from spacy_geosocial.situation.analysis import sections_of
from spacy_geosocial.text.normalizing.component import Normalizer

LOST_REGION = "annotated anew without: "
LOST_CHECKS = "edited_since_checked"


class Outcome(NamedTuple):
    """A batch's records or, with a writer, its piece of the output."""

    records: list[Annotated]
    piece: bytes
    counts: Counter[str]


@dataclass
class Work:
    nlp: Language
    filters: Filters = field(default_factory=Filters)
    corrections: Corrections | None = None
    writer: Writer | None = None
    # With `needs`, a post keeps the sections that it has, unless they were made with other `settings` than these.
    needs: Collection[str] | None = None
    settings: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.filters.check_classes(classes_of(self.nlp))

    def __call__(self, posts: Sequence[Post]) -> Outcome:
        counts = Counter(filtered=len(posts))
        if self.filters.has_period:
            counts["undated"] = sum(post.time is None for post in posts)
        if self.filters.has_early:
            posts = [post for post in posts if self.filters.passes_early(post.facts() | {"text": post.text})]
        # spaCy would otherwise keep every word and link that it has ever seen.
        with self.nlp.memory_zone():
            records, docs = self._kept(posts, counts)
            piece = self.writer.piece(records, docs) if self.writer else b""
        located = [bool(found["place"]) for record in records for found in record["analysis"].get("places", ())]
        counts.update(filtered=-len(records), written=len(records), mentions=len(located), located=sum(located))
        return Outcome([] if self.writer else records, piece, counts)

    def warm_up(self) -> None:
        """Components open their data on first use, which a live stream's first post should not wait for."""
        with self.nlp.memory_zone():
            self.nlp("ppl trappd near Elm St in Port Arthur, Texas #HoustonFlood")

    def _kept(self, posts: Sequence[Post], counts: Counter[str]) -> tuple[list[Annotated], list[Doc]]:
        resolver = resolver_of(self.nlp)
        settings = {"area": resolver.area or WORLD, "gazetteers": resolver.atlas.region_names} if resolver else {}
        normalizes = any(isinstance(component, Normalizer) for _, component in self.nlp.pipeline)
        needs, standing = set(self.needs or ()), list(map(self._stands, posts))
        is_idle = self.needs is not None and not needs and not self.nlp.pipe_names  # only the text and facts are read
        is_done = [
            is_idle or (stands and post.analysis.keys() >= needs) for post, stands in zip(posts, standing, strict=True)
        ]
        to_do = (post for post, done in zip(posts, is_done, strict=True) if not done)
        docs = self.nlp.pipe(checked_doc(self.nlp, post, checked_extents(post)) for post in to_do)
        records, kept_docs, brought = [], [], unmade(self.nlp)
        for post, stands, done in zip(posts, standing, is_done, strict=True):
            analysis = {"version": ANALYSIS_VERSION, **post.analysis}
            if not done:
                doc = next(docs)
                if resolver and not stands and isinstance(names := post.analysis.get("gazetteers"), list):
                    counts.update(f"{LOST_REGION}{name}" for name in names if name not in settings["gazetteers"])
                sections = sections_of(post, doc, normalizes)
                if post.analysis:
                    self._check_brought(post, brought)
                if not resolver and "places" in post.analysis:  # bare mentions must not replace resolved ones
                    sections = {name: value for name, value in sections.items() if name not in ("places", "focus")}
                analysis |= settings | sections | (post.analysis if stands else {})
                if CHECKED in analysis and "places" in sections and not stands:
                    if checked_extents(post) is None:
                        del analysis[CHECKED]
                        counts[LOST_CHECKS] += 1
                    else:
                        mark_added(analysis["places"], post.analysis.get("places", []))
            record = post.record(analysis)
            if self.corrections:
                record = self.corrections.apply(record)
            if self.filters.passes_late(record) and self._has_rows(record):
                records.append(record)
                if self.writer and self.writer.needs_docs:
                    kept_docs.append(doc)
        return records, kept_docs

    def _check_brought(self, post: Post, sections: list[str]) -> None:
        if cause := damage(post, sections):
            raise GeosocialError(f"post {post.id}: {cause}")
        if self.writer and self.writer.needs_docs and (lost := [name for name in sections if name in post.analysis]):
            raise GeosocialError(
                f"the docs of a .spacy file are made anew, and would lack the input's {', '.join(lost)}: "
                "run their components too, or choose another format"
            )

    def _stands(self, post: Post) -> bool:
        """Whether what an earlier run found is kept."""
        if self.needs is None or not post.analysis or damage(post):
            return False
        if "places" in post.analysis and not has_section(post.analysis, "places"):
            return False
        return all(post.analysis.get(name) == value for name, value in self.settings.items())

    def _has_rows(self, record: Annotated) -> bool:
        if not (self.writer and self.writer.per_mention):
            return True
        if "places" not in record["analysis"]:
            raise GeosocialError(f"post {record['id']} has no places for --per-mention, and no component gives them")
        return bool(record["analysis"]["places"])
