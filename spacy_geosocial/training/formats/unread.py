"""Posts that were exported to be corrected. Until a person has read one, its marks are only the recogniser's."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy_geosocial.training.formats.marked import Dropped, Marked

EXPORTED = "exported"
UNREAD = "unchanged since the export; if you have read the first N, give --read N, or --read all"


def note_of(post: Marked) -> dict[str, Any]:
    return {"number": post.exported, "spans": sorted(map(list, post.marks))}


def with_note(post: Marked, note: Any) -> Marked:
    if not (isinstance(note, dict) and isinstance(note.get("number"), int)):
        return post
    return post._replace(exported=note["number"]) if note.get("spans") == note_of(post)["spans"] else post


def without_unread(posts: Iterable[Marked], read: int, dropped: Dropped) -> Iterator[Marked]:
    for post in posts:
        if post.exported > read:
            dropped.posts[UNREAD] += 1
        else:
            yield post._replace(exported=0)
