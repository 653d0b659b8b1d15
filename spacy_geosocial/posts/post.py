from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

ANALYSIS_VERSION = 1

Doc.set_extension("post", default=None, force=True)


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    text: str
    time: datetime | None = None  # taken as UTC if it has no zone
    source: dict[str, Any] = field(default_factory=dict)  # the record as it was read
    analysis: dict[str, Any] = field(default_factory=dict)  # what an earlier run found
    added: dict[str, Any] = field(default_factory=dict)  # what the user has put beside that since

    def facts(self) -> dict[str, Any]:
        """What is known of the post besides its text, as plain data."""
        time = self.time and self.time.replace(tzinfo=self.time.tzinfo or UTC).astimezone(UTC)
        return {"id": self.id, "time": time and time.isoformat().replace("+00:00", "Z")}


def make_doc(nlp: Language, post: Post) -> Doc:
    """The post's tokens, with `doc._.post` set. Give it to `nlp` or `nlp.pipe` in place of a text."""
    doc = nlp.make_doc(post.text)
    doc._.post = post.facts()
    return doc
