"""What a page may say of a post's origin and of the run. Only the responders' copy tells who wrote what."""

import re
from collections.abc import Iterable
from typing import Any

from spacy_geosocial.gazetteer import world
from spacy_geosocial.report.masking import masked
from spacy_geosocial.run.corrections.lines import HIDDEN, Line, hidden

_WEB = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)
# A post's address, and one for the same post that names no account. Any other may name one, and is left out.
_WITHOUT_ACCOUNT = {
    r"(?:\w+\.)?(twitter|x)\.com/\w+(?:/web)?/status(?:es)?/(\d+)": r"https://\1.com/i/status/\2",
    r"(?:\w+\.)?reddit\.com/(?:\w+/[\w.-]+/)?comments/(\w+)/[^/]*/(\w+)": r"https://www.reddit.com/comments/\1/_/\2",
    r"(?:\w+\.)?reddit\.com/(?:\w+/[\w.-]+/)?comments/(\w+)": r"https://www.reddit.com/comments/\1",
    r"bsky\.app/profile/(did:plc:\w+)/post/(\w+)": r"https://bsky.app/profile/\1/post/\2",
    r"([\w.-]+)/(?:@[\w.]+|users/[\w.]+/statuses)/(\d{15,})": r"https://\1/web/statuses/\2",
    r"t\.me/c/(\d+)/(\d+)": r"https://t.me/c/\1/\2",
}
_LINKS = [(re.compile(f"https?://{pattern}", re.IGNORECASE), link) for pattern, link in _WITHOUT_ACCOUNT.items()]
_TOO_LONG_TO_DIAL = re.compile(r"\d{16,20}")
_NOT_USERS_TEXT = ("version", "started", "software", "area")


class Sharing:
    def __init__(self, contacts: bool) -> None:
        self.contacts = contacts

    def text(self, text: str, sources: Iterable[str] = ()) -> str:
        return text if self.contacts else masked(text, sources)

    def link(self, link: str | None) -> str:
        if not link or not _WEB.fullmatch(link):
            return ""
        if self.contacts:
            return link
        return next((match.expand(plain) for pattern, plain in _LINKS if (match := pattern.match(link))), "")

    def id(self, post_id: str) -> str:
        """An id may be an address with a handle in it, or a phone number."""
        is_plain = _TOO_LONG_TO_DIAL.fullmatch(post_id) or ("/" not in post_id and masked(post_id) == post_id)
        return post_id if self.contacts or is_plain or post_id.startswith(HIDDEN) else hidden(post_id)

    def correction(self, line: Line) -> list[str]:
        """Its kind, subject, value and comment."""
        subject = line.subject
        if line.kind == "post":
            subject = self.id(line.key)
        elif line.kind == "name" and not subject.startswith(HIDDEN) and self.text(subject) != subject:
            subject = hidden(line.key)
        return [line.kind, subject, line.value, self.text(line.comment)]

    def settings(self, value: Any) -> Any:
        if value == world().about:
            return value  # a source's version looks like a phone number
        if isinstance(value, dict):
            return {
                self.text(str(key)): item if key in _NOT_USERS_TEXT else self.settings(item)
                for key, item in value.items()
            }
        if isinstance(value, list | tuple):
            return list(map(self.settings, value))
        return self.text(value) if isinstance(value, str) else value
