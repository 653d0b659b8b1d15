"""Reading posts from whatever the user names."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reader import PostFile, ReadOptions

_WARNINGS = {
    "unreadable_times": "{} posts have a time that could not be read, and are kept with none",
    "unreadable_geotags": "{} posts have a geotag that is no latitude and longitude, and are kept with none",
    "rounded_ids": "{} ids look like 1.23E+17: a spreadsheet has rounded them, so they no longer tell posts apart",
}


class Reject(NamedTuple):
    file: str
    position: int | None
    cause: str
    record: Any


@dataclass(frozen=True)
class InputFile:
    path: Path

    def __fspath__(self) -> str:
        return str(self.path)


def input_files(inputs: Any) -> list[InputFile]:
    paths = map(Path, inputs if isinstance(inputs, list | tuple) else [inputs])
    return [InputFile(file) for path in paths for file in (sorted(path.rglob("*.*")) if path.is_dir() else [path])]


def warnings_of(counts: Counter[str]) -> list[str]:
    return [warning.format(f"{counts[name]:,}") for name, warning in _WARNINGS.items() if counts[name]]


class Posts:
    def __init__(self, source: Any, options: ReadOptions | None, on_reject: Callable[[Reject], None] | None) -> None:
        self.files = [file.path for file in input_files(source)]
        self.rereadable = all(file.is_file() for file in self.files)
        self.size = sum(file.stat().st_size for file in self.files) if self.rereadable else None
        self.counts = Counter[str]()
        self.bytes_read = 0
        self.about: list[dict[str, Any]] = []
        self._options, self._on_reject = options, on_reject

    def __iter__(self) -> Iterator[Post]:
        self.counts.clear()
        self.about.clear()
        for file in self.files:
            yield from self._read(file)

    def _read(self, file: Path) -> Iterator[Post]:
        tell = self._on_reject
        posts = PostFile(
            "/dev/stdin" if str(file) == "-" else file,
            self._options,
            (lambda bad: tell(Reject(str(file), *bad))) if tell else None,
        )
        for post in posts:
            self.bytes_read = posts.bytes_read
            yield post
        self.counts.update(posts.counts, read=posts.counts["posts"] + posts.counts["rejected"])
        self.about.append({"file": file.name, "format": "table", "columns": posts.columns._asdict()})


def read_posts(
    source: Any, options: ReadOptions | None = None, on_reject: Callable[[Reject], None] | None = None
) -> Posts:
    return Posts(source, options, on_reject)
