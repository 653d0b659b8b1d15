"""What the work on a collection needs of each post, from a `Doc` or from an annotated record alike."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.gazetteer import Place
from spacy_geosocial.places.spans import PLACE, PLACES
from spacy_geosocial.posts.post import post_of
from spacy_geosocial.situation.concepts import CONCEPTS, EVENTS
from spacy_geosocial.situation.wording import Wording, wording_of
from spacy_geosocial.text.language import is_english

_REPOST = re.compile(r"\s*RT\s+@", re.IGNORECASE)
_UNINFORMATIVE = ("sympathy_support", "not_related")


class Word(NamedTuple):
    """A content word. Its offsets count characters of the post's text."""

    start: int
    end: int
    kind: str
    key: str


class Mention(NamedTuple):
    start: int
    end: int
    place: Place | None


@dataclass
class Digest:
    text: str
    facts: Mapping[str, Any]  # as `Post.facts` gives them
    places: list[Mention]
    classes: Mapping[str, float]
    read_words: Any  # a Doc or a section, which most copies never need read

    @cached_property
    def words(self) -> list[Word]:
        if self.read_words is None:
            raise GeosocialError("the posts have no concepts: run geo_tagger and geo_concepts on them first")
        stored = concepts_section(self.read_words) if isinstance(self.read_words, Doc) else self.read_words
        return list(map(Word._make, stored))

    @cached_property
    def time(self) -> datetime | None:
        stated = self.facts.get("time")
        try:
            time = datetime.fromisoformat(stated) if isinstance(stated, str) else stated
            return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC) if time else None
        except (ValueError, TypeError, AttributeError) as error:
            raise GeosocialError(f"a post's time must be ISO 8601 or a datetime, and is {stated!r}") from error

    @property
    def timestamp(self) -> float | None:
        return self.time.timestamp() if self.time else None

    @cached_property
    def wording(self) -> Wording:
        return wording_of(self.text, [mention.start for mention in self.places])

    @property
    def is_repost(self) -> bool:
        return bool(self.facts.get("repost_of") or _REPOST.match(self.text))

    @property
    def is_first_hand(self) -> bool:
        return not self.is_repost and "http" not in self.text

    @cached_property
    def is_english(self) -> bool:
        return is_english(self.text, self.places)

    @property
    def label(self) -> str:
        return max(self.classes, key=self.classes.__getitem__, default="no class")

    @property
    def informative(self) -> float:
        """The chance that it reports something, as far as a classifier has said."""
        return max(1 - sum(self.classes.get(name, 0) for name in _UNINFORMATIVE), 0)


Annotated = Doc | Mapping[str, Any] | Digest


def concepts_section(doc: Doc) -> list[list[Any]]:
    """Both of the component's groups, in the text's order."""
    spans = (span for group in (CONCEPTS, EVENTS) for span in doc.spans[group])
    return sorted([span.start_char, span.end_char, span.label_, span.id_] for span in spans)


def class_scores(doc: Doc) -> dict[str, float]:
    return {name: round(score, 4) for name, score in doc.cats.items()}


def digests_of(posts: Iterable[Annotated]) -> list[Digest]:
    """To ask several things of one collection, make its digests once and pass those."""
    if isinstance(posts, Doc | Mapping | str) or not isinstance(posts, Iterable):
        raise GeosocialError(f"give a list of annotated posts, and not one {type(posts).__name__}")
    return list(map(_digest, posts))


def _digest(post: Annotated) -> Digest:
    if isinstance(post, Digest):
        return post
    if isinstance(post, Doc):
        places = [Mention(span.start_char, span.end_char, PLACE.get(span)) for span in post.spans.get(PLACES, ())]
        return Digest(
            post.text, post_of(post) or {}, places, class_scores(post), post if EVENTS in post.spans else None
        )
    if not isinstance(post, Mapping) or "analysis" not in post:
        raise GeosocialError(
            f"a post must be a Doc, as nlp.pipe gives, or a record that annotate wrote, and not a {type(post).__name__}"
        )
    analysis = post["analysis"]
    places = [
        Mention(found["start"], found["end"], found["place"] and Place(**found["place"]))
        for found in analysis.get("places", ())
    ]
    facts = {name: post[name] for name in ("id", "time", "link", "geotag", "repost_of") if name in post}
    return Digest(post["text"], facts, places, analysis.get("classes", {}).get("scores", {}), analysis.get("concepts"))
