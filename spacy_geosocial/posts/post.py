import math
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from spacy_geosocial.errors import GeosocialError

ANALYSIS_VERSION = 1
PLAIN_FACTS = ("link", "language", "author", "author_id", "profile", "description", "timezone")

Doc.set_extension("post", default=None, force=True)
_POST_KEY: Any = "._.", "post", None, None

Box = tuple[float, float, float, float]


class Reference(NamedTuple):
    """Another post, as far as the export tells of it."""

    id: str | None
    author: str | None


@dataclass(slots=True)
class Post:
    id: str
    text: str
    time: datetime | None = None  # taken as UTC if it has no zone
    source: dict[str, Any] = field(default_factory=dict)  # the record as it was read
    analysis: dict[str, Any] = field(default_factory=dict)  # what an earlier run found
    added: dict[str, Any] = field(default_factory=dict)  # what the user has put beside that since
    geotag: tuple[float, float] | None = None  # latitude and longitude, where they are exact
    profile: str | None = None  # the place that the author's profile gives
    box: Box | None = None  # west, south, east and north of the place it is tagged with
    link: str | None = None
    language: str | None = None  # a lower-case ISO 639 code
    author: str | None = None  # the handle without @, else the name
    author_id: str | None = None
    description: str | None = None  # the author's own
    timezone: str | None = None  # the author's, as the export names it
    repost_of: Reference | None = None
    reply_to: Reference | None = None
    mentions: tuple[str, ...] = ()  # handles

    def facts(self) -> dict[str, Any]:
        """What is known of the post besides its text, as plain data."""
        time = self.time
        if time and time.tzinfo is not UTC:
            time = time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
        facts: dict[str, Any] = {"id": self.id, "time": time and time.isoformat()[:-6] + "Z"}
        for name in PLAIN_FACTS:
            if value := getattr(self, name):
                facts[name] = value
        if point := checked_geotag(self.geotag):
            facts["geotag"] = {"lat": point[0], "lon": point[1]}
        elif self.box:
            facts["geotag"] = {**_centre(*self.box), "approximate": True}
        if self.box:
            facts["box"] = list(self.box)
        if self.repost_of:
            facts["repost_of"] = {"id": self.repost_of[0], "author": self.repost_of[1]}
        if self.reply_to:
            facts["reply_to"] = {"id": self.reply_to[0], "author": self.reply_to[1]}
        if self.mentions:
            facts["mentions"] = list(self.mentions)
        return facts

    def record(self, analysis: dict[str, Any]) -> dict[str, Any]:
        """As `annotate` writes it."""
        return {**self.facts(), "text": self.text, **self.added, "source": self.source, "analysis": analysis}


def _centre(west: float, south: float, east: float, north: float) -> dict[str, float]:
    lon = (west + east) / 2 + 180 * (west > east)  # such a box crosses the 180th meridian
    return {"lat": round((south + north) / 2, 6), "lon": round(lon - 360 * (lon > 180), 6)}


def checked_geotag(geotag: Any) -> tuple[float, float] | None:
    """From a pair or from `{"lat": ..., "lon": ...}`. A table's missing values, None and NaN, are no geotag."""
    if geotag is None or (isinstance(geotag, float) and math.isnan(geotag)):
        return None
    try:
        pair = (geotag["lat"], geotag["lon"]) if isinstance(geotag, dict) else geotag
        lat, lon = (math.nan if degrees is None else float(degrees) for degrees in pair)
        if isinstance(geotag, str) or abs(lat) > 90 or abs(lon) > 180:
            raise ValueError("not on Earth")
    except (KeyError, TypeError, ValueError) as error:
        raise GeosocialError(f"a post's geotag must be a latitude and a longitude, and is {geotag!r}") from error
    return None if math.isnan(lat + lon) else (lat, lon)


def post_of(doc: Doc) -> dict[str, Any] | None:
    """`doc._.post`, without spaCy's dispatch."""
    return doc.user_data.get(_POST_KEY)


def make_doc(nlp: Language, post: Post) -> Doc:
    """The post's tokens, with `doc._.post` set. Give it to `nlp` or `nlp.pipe` in place of a text."""
    doc = nlp.make_doc(post.text)
    doc._.post = post.facts()
    return doc
