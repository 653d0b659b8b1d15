import math
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_geosocial.errors import GeosocialError

ANALYSIS_VERSION = 1

Doc.set_extension("post", default=None, force=True)
_POST_KEY: Any = "._.", "post", None, None


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    text: str
    time: datetime | None = None  # taken as UTC if it has no zone
    source: dict[str, Any] = field(default_factory=dict)  # the record as it was read
    analysis: dict[str, Any] = field(default_factory=dict)  # what an earlier run found
    added: dict[str, Any] = field(default_factory=dict)  # what the user has put beside that since
    geotag: tuple[float, float] | None = None  # latitude and longitude
    profile: str | None = None  # the place that the author's profile gives

    def facts(self) -> dict[str, Any]:
        """What is known of the post besides its text, as plain data."""
        time = self.time and self.time.replace(tzinfo=self.time.tzinfo or UTC).astimezone(UTC)
        facts: dict[str, Any] = {"id": self.id, "time": time and time.isoformat().replace("+00:00", "Z")}
        if point := checked_geotag(self.geotag):
            facts["geotag"] = {"lat": point[0], "lon": point[1]}
        if self.profile:
            facts["profile"] = self.profile
        return facts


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
