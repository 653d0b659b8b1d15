"""What `summarize` gives."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


class Sentence(NamedTuple):
    """What one post says, or two or three that are joined."""

    text: str
    posts: tuple[int, ...]  # positions in the collection: the posts that it is made of, and then their copies
    ids: tuple[str | None, ...]  # of those posts, where they have one
    joined: int  # how many posts it is made of, if several; else 0
    time: datetime | None  # of the latest post that it is made of
    note: str | None  # how other posts differ

    def __str__(self) -> str:
        if self.note is None:
            return self.text
        return f"{self.text} [{self.time:%Y-%m-%d %H:%M} UTC; {self.note}]" if self.time else f"{self.text} [{self.note}]"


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
