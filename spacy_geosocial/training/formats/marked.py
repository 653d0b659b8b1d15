"""A post as every format gives and takes it, and the account of what is dropped on the way."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.records import MAX_TEXT_CHARACTERS

MOST_MARKS = 20_000  # in one post
SHOWN_EXAMPLES = 3
SHOWN_CHARACTERS = 60


class Mark(NamedTuple):
    start: int  # in code points
    end: int
    label: str


class Marked(NamedTuple):
    text: str
    marks: list[Mark]  # they may overlap
    id: str = ""
    where: str = ""  # its file and line, for messages
    tokens: Sequence[tuple[int, int]] = ()  # the corpus's own, if it has any
    exported: int = 0  # its number among posts to correct, while its marks are still the recogniser's


@dataclass(frozen=True)
class Options:
    """What is left as None is found in the corpus."""

    format: str | None = None
    encoding: str | None = None
    split: str | None = None  # of a Hugging Face dataset
    subset: str | None = None
    tags: Sequence[str] = ()  # the name of each number, where tags are numbers
    by_line: bool = False  # each line of a text is a post
    read: int = 0  # how many of the posts that were exported to be corrected a person has read


class Drop(NamedTuple):
    cause: str
    text: str
    where: str


class Dropped:
    """Every annotation that did not come through, and every post that was left out."""

    def __init__(self) -> None:
        self.annotations: list[Drop] = []
        self.posts = Counter[str]()

    def add(self, post: Marked, mark: Mark, cause: str) -> None:
        self.annotations.append(Drop(cause, post.text[mark.start : mark.end], post.where))

    def keeping(self, posts: list[Marked], kept: list[Marked], cause: str) -> list[Marked]:
        """Counts the others as left out."""
        if len(kept) < len(posts):
            self.posts[cause] += len(posts) - len(kept)
        return kept

    def lines(self) -> Iterator[str]:
        for cause, count in self.posts.most_common():
            yield f"left out {counted(count, 'post')}: {cause}"
        by_cause: dict[str, list[Drop]] = defaultdict(list)
        for drop in self.annotations:
            by_cause[drop.cause].append(drop)
        for cause, drops in sorted(by_cause.items(), key=lambda item: -len(item[1])):
            yield f"dropped {counted(len(drops), 'annotation')}: {cause}"
            yield from (f"    {quoted(drop.text)} ({drop.where})" for drop in drops[:SHOWN_EXAMPLES])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def quoted(value: object) -> str:
    """Short, and with nothing in it that a terminal would obey."""
    shown = repr(value)
    return shown if len(shown) <= SHOWN_CHARACTERS else f"{shown[:SHOWN_CHARACTERS]}..."


def fault(where: str, cause: str) -> GeosocialError:
    return GeosocialError(f"{where}: {cause}")


def check_size(where: str, characters: int, marks: int = 0) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise fault(where, f"a post is over the limit of {MAX_TEXT_CHARACTERS:,} characters")
    if marks > MOST_MARKS:
        raise fault(where, f"a post is over the limit of {MOST_MARKS:,} annotations")


def spaced(text: str) -> str:
    """A byte-order mark counts as white space: some posts hold one, and a reader drops it at the start of a line."""
    return text.replace("\ufeff", " ")


def trimmed(post: Marked, dropped: Dropped) -> Marked:
    """With its marks in order, and no white space at their edges."""
    marks = set()
    for mark in post.marks:
        covered = spaced(post.text[mark.start : mark.end])
        start = mark.end - len(covered.lstrip())
        tight = Mark(start, start + len(covered.strip()), mark.label)
        if start == mark.end or tight in marks:
            dropped.add(post, mark, "it is given twice" if tight in marks else "it marks no text")
        else:
            marks.add(tight)
    return post._replace(marks=sorted(marks))


def disjoint(post: Marked, dropped: Dropped) -> Marked:
    """Of marks that overlap, the longest stays."""
    taken, kept = bytearray(len(post.text)), []
    for mark in sorted(post.marks, key=lambda mark: (mark.start - mark.end, mark)):
        if taken.find(1, mark.start, mark.end) < 0:
            taken[mark.start : mark.end] = b"\1" * (mark.end - mark.start)
            kept.append(mark)
        else:
            dropped.add(post, mark, "it overlaps one that is at least as long")
    return post._replace(marks=sorted(kept))


def by_line(posts: Iterable[Marked], dropped: Dropped) -> Iterator[Marked]:
    for post in posts:
        start, waiting = 0, sorted(post.marks, reverse=True)
        for number, line in enumerate(post.text.split("\n"), 1):
            end, marks = start + len(line), []
            while waiting and waiting[-1].start <= end:
                if (mark := waiting.pop()).end <= end:
                    marks.append(Mark(mark.start - start, mark.end - start, mark.label))
                else:
                    dropped.add(post, mark, "it runs over the end of a line")
            if line.strip() or marks:
                post_id = post.id and f"{post.id}-{number}"
                yield Marked(line.rstrip("\r"), marks, post_id, f"{post.where}, line {number} of the text")
            start = end + 1


def sample(posts: list[Marked], limit: int) -> list[Marked]:
    """At most `limit`, drawn with a fixed seed and kept in order. A limit of 0 is none."""
    if limit < 0:
        raise GeosocialError(f"the limit is {limit}, but must be 0 or more")
    if not 0 < limit < len(posts):
        return posts
    return [posts[number] for number in sorted(random.Random(0).sample(range(len(posts)), limit))]
