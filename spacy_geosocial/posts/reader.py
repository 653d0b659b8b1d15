"""Reading any input as posts."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.accounts import Account, Check, Reject
from spacy_geosocial.posts.inputs import STANDARD_INPUT, input_files, label_of
from spacy_geosocial.posts.options import ReadOptions
from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.records import Source


def read_posts(
    source: Any, options: ReadOptions | None = None, on_reject: Callable[[Reject], None] | None = None
) -> Posts:
    """The posts of a path, "-", a folder, a list of those, a pandas frame or a Hugging Face dataset.

    A bad record goes to `on_reject`; with none, it is an error.
    """
    return Posts(source, options or ReadOptions(), on_reject)


class Posts:
    """Posts that are read as they are asked for, in the same order each time."""

    def __init__(
        self, source: Any, options: ReadOptions, on_reject: Callable[[Reject], None] | None, check: Check | None = None
    ) -> None:
        self._table = source if hasattr(source, "iloc") or hasattr(source, "with_format") else None
        self._inputs = input_files(source) if self._table is None else []
        if options.follow and not (len(self._inputs) == 1 and self._inputs[0].alone):
            raise GeosocialError("only one file can be followed")
        self._account = Account(options, on_reject, check)
        self.files = [file.path for file in self._inputs if not file.left_out]
        self.rereadable = not options.follow and all(file.is_regular for file in self._inputs if not file.left_out)
        self.size = sum(path.stat().st_size for path in self.files) if self.rereadable and self.files else None
        self.counts: Counter[str] = self._account.counts
        self.about = self._account.about
        self._bytes_before = 0

    @property
    def bytes_read(self) -> int:
        reading = self._account.reading
        return self._bytes_before + (reading.bytes_read if reading else 0)

    def __iter__(self) -> Iterator[Post]:
        # Every spaCy pipeline on the machine imports this package, and few of them read posts.
        from spacy_geosocial.posts.formats import files, frames

        account, self._bytes_before = self._account, 0
        account.clear()
        for file in self._inputs:
            name = "standard input" if file.path == STANDARD_INPUT else str(file.path)
            source = Source(name, partial(files.read_file, file), file.is_regular)
            yield from account.read(source, f"{file.namesakes} {label_of(file.path)}", file.found, file.alone)
            self._bytes_before, account.reading = self.bytes_read, None
        splits = frames.sources_of(self._table) if self._table is not None else []
        for source in splits:
            yield from account.read(source, source.name, found=False, alone=len(splits) == 1)
        if not self.counts["posts"]:
            raise GeosocialError(f"no input holds posts; {account.why_left_out}")
