"""What is done to a batch of posts, in whichever process."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place
from spacy_geosocial.gazetteer.area import WORLD
from spacy_geosocial.places.resolver import resolver_of
from spacy_geosocial.posts import Post, make_doc
from spacy_geosocial.posts.post import ANALYSIS_VERSION
from spacy_geosocial.posts.writers import Annotated, Writer
from spacy_geosocial.run.corrections import Corrections
from spacy_geosocial.run.filters import Filters
from spacy_geosocial.run.sections import sections_of
from spacy_geosocial.text.normalizing.component import Normalizer

LOST_REGION = "annotated anew without: "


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
        is_done = [stands and post.analysis.keys() >= needs for post, stands in zip(posts, standing, strict=True)]
        docs = self.nlp.pipe(make_doc(self.nlp, post) for post, done in zip(posts, is_done, strict=True) if not done)
        records, kept_docs = [], []
        for post, stands, done in zip(posts, standing, is_done, strict=True):
            analysis = {"version": ANALYSIS_VERSION, **post.analysis}
            if not done:
                doc = next(docs)
                if resolver and not stands and isinstance(names := post.analysis.get("gazetteers"), list):
                    counts.update(f"{LOST_REGION}{name}" for name in names if name not in settings["gazetteers"])
                sections = sections_of(post, doc, normalizes)
                for name in _SOUND.keys() - sections.keys() if post.analysis else ():
                    if not _is_sound(post, name):
                        raise GeosocialError(f"the {name} of post {post.id} are damaged, or its text has been edited")
                analysis |= settings | sections | (post.analysis if stands else {})
            record = {**post.facts(), "text": post.text, **post.added, "source": post.source, "analysis": analysis}
            if self.corrections:
                record = self.corrections.apply(record)
            if self.filters.passes_late(record) and self._has_rows(record):
                records.append(record)
                if self.writer and self.writer.needs_docs:
                    kept_docs.append(doc)
        return records, kept_docs

    def _stands(self, post: Post) -> bool:
        """Whether what an earlier run found is kept."""
        if self.needs is None or not post.analysis or not all(_is_sound(post, name) for name in _SOUND):
            return False
        return all(post.analysis.get(name) == value for name, value in self.settings.items())

    def _has_rows(self, record: Annotated) -> bool:
        return not (self.writer and self.writer.per_mention) or bool(record["analysis"].get("places"))


def _fits(text: str, span: dict[str, Any]) -> bool:
    return text[span["start"] : span["end"]] == span["text"]


_SOUND: dict[str, Callable[[str, Any], bool]] = {
    "hashtags": lambda text, tags: all(_fits(text, tag) for tag in tags),
    "places": lambda text, found: all(
        _fits(text, one) and (not one["place"] or Place(**one["place"])) for one in found
    ),
    "classes": lambda _, classes: isinstance(classes["label"], str) and isinstance(classes["scores"], dict),
}


def _is_sound(post: Post, section: str) -> bool:
    """An earlier output may have been edited."""
    try:
        return section not in post.analysis or _SOUND[section](post.text, post.analysis[section])
    except (TypeError, KeyError):
        return False
