"""What `summarize` gives."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple


def remark(note: str | None, time: datetime | None, zone: tzinfo = UTC) -> str:
    when = f"{time.astimezone(zone):%Y-%m-%d %H:%M %Z}; " if time else ""
    return "" if note is None else f" [{when}{note}]"


class Sentence(NamedTuple):
    """What one post says, or two or three that are joined."""

    text: str
    posts: tuple[int, ...]  # positions in the collection: the posts that it is made of, and then their copies
    ids: tuple[str | None, ...]  # of those posts, where they have one
    joined: int  # how many posts it is made of, if several; else 0
    time: datetime | None  # of the post that the note is about, else of the latest that it is made of
    note: str | None  # how other posts differ

    def with_note(self, zone: tzinfo = UTC) -> str:
        return self.text + remark(self.note, self.time, zone)

    def __str__(self) -> str:
        return self.with_note()


@dataclass(frozen=True)
class Summary:
    sentences: list[Sentence]
    optimal: bool  # false where the solver ran out of time, and this is its best so far

    @property
    def text(self) -> str:
        """A line for each sentence, with its note."""
        return "\n".join(map(str, self.sentences))

    def __str__(self) -> str:
        return self.text
