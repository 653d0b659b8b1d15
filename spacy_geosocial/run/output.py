"""An output that outlasts its run: a run that is stopped, however abruptly, can go on from its last checkpoint."""

import json
import os
import time
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from io import FileIO
from pathlib import Path

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import beside, create_for, naming_full_disk, whole_file, whole_text_file
from spacy_geosocial.posts import Post
from spacy_geosocial.posts.writers import Writer, utf8
from spacy_geosocial.posts.writers.base import AssemblingWriter
from spacy_geosocial.run.work import Outcome

FORMAT_VERSION = 1
CHECKPOINT_SECONDS = 1
ENDING_BYTES = 4096


@dataclass(frozen=True)
class Checkpoint:
    run: str  # a digest of all that the output depends on
    follows: bool = False
    area: str | None = None
    posts: int = 0  # read and dealt with
    checksum: int = 0  # of those posts
    size: int = 0  # the bytes that they gave
    ending: int = 0  # a checksum of the last of those bytes
    counts: dict[str, int] = field(default_factory=dict)
    version: int = FORMAT_VERSION


def _checksum(post: Post, before: int) -> int:
    return zlib.crc32(utf8(post.id + post.text), before)


class Output:
    """Pieces are added to a hidden file, which takes the output's place at the end; or, `in_place`, at the start.

    Its caller is the path's `sole_writer`. With no `run`, the input cannot be read again, and nothing is resumed.
    """

    def __init__(self, path: Path, writer: Writer, run: str | None, in_place: bool, follows: bool) -> None:
        # What is there may be what feeds the stream, or an earlier stream's only copy, and a stop would leave a part.
        if run is None and path.exists() and path.stat().st_size:
            raise GeosocialError(f"{path} exists, and a stream replaces no file: remove it, or name another output")
        self.path, self._writer = path, writer
        self.in_place = in_place and not isinstance(writer, AssemblingWriter)
        self._state = beside(path, "checkpoint")
        self._part = path.resolve() if self.in_place else beside(path, "part")
        self.progress = Checkpoint(run or "", follows)
        self.starts_again = False
        if earlier := self._earlier():
            if earlier.run == run and self._part.is_file() and self._ending(earlier.size) == earlier.ending:
                self.progress = earlier
            elif earlier.follows and follows and path.exists():
                raise self._not_of_this_input()
            else:
                self.starts_again = not earlier.follows
        self._saved, self._saved_at = self.progress, time.monotonic()

    def _earlier(self) -> Checkpoint | None:
        try:
            earlier = Checkpoint(**json.loads(self._state.read_bytes()))
        except FileNotFoundError, ValueError, TypeError:
            return None
        return earlier if earlier.version == FORMAT_VERSION else None

    def _ending(self, size: int) -> int:
        with self._part.open("rb") as file:
            start = file.seek(max(size - ENDING_BYTES, 0))
            return zlib.crc32(file.read(size - start))

    def _not_of_this_input(self) -> GeosocialError:
        return GeosocialError(
            f"{self.path} was begun with other posts or settings, or has been changed: move it, or name another output"
        )

    def remaining(self, posts: Iterable[Post]) -> Iterator[Post]:
        """The earlier ones are read again, which gives their rejects and counts, and shows that they are the same."""
        earlier, checksum, number = self.progress, 0, 0
        for number, post in enumerate(posts, 1):
            if number > earlier.posts:
                yield post
                continue
            checksum = _checksum(post, checksum)
            if number == earlier.posts and checksum != earlier.checksum:
                raise self._not_of_this_input()
        if number < earlier.posts:
            raise self._not_of_this_input()

    @cached_property
    def _file(self) -> FileIO:
        """Opened with the first posts, so that a run which fails at once leaves an earlier one's files alone."""
        if not self.progress.posts:
            self._state.unlink(missing_ok=True)
            beside(self.path, "part").unlink(missing_ok=True)
            create_for(self.path, self._part)
        file = FileIO(self._part, "r+")
        file.truncate(self.progress.size)
        return file

    @property
    def has_begun(self) -> bool:
        return "_file" in vars(self)

    def add(self, posts: list[Post], outcome: Outcome, area: str) -> None:
        with naming_full_disk(self.path):
            if posts:
                done, checksum = self.progress, self.progress.checksum
                for post in posts:
                    checksum = _checksum(post, checksum)
                size = self._write(self._writer.joined(outcome.piece, done.size))
                counts = dict(Counter(done.counts) + outcome.counts)
                # In one step, since a signal may come between any two.
                self.progress = replace(
                    done, area=area, posts=done.posts + len(posts), checksum=checksum, size=size, counts=counts
                )
            if time.monotonic() - self._saved_at >= CHECKPOINT_SECONDS:
                self._save()

    def _write(self, data: bytes) -> int:
        """After the last whole batch. Gives the file's new size."""
        self._file.seek(self.progress.size)
        rest = memoryview(data if self.progress.size else self._writer.head + data)
        while rest:
            rest = rest[self._file.write(rest) :]
        return self._file.tell()

    def _save(self) -> None:
        if self.progress.run and self.progress is not self._saved:
            os.fsync(self._file.fileno())  # before the checkpoint that vouches for it
            with whole_text_file(self._state, beside(self.path, "checkpoint.part")) as file:
                json.dump(asdict(self.progress) | {"ending": self._ending(self.progress.size)}, file)
        self._saved, self._saved_at = self.progress, time.monotonic()

    def finish(self) -> None:
        with naming_full_disk(self.path):
            self._write(self._writer.tail)
            os.fsync(self._file.fileno())
            if self.progress.follows:
                self._save()
            elif isinstance(self._writer, AssemblingWriter):
                with (
                    whole_file(self.path, beside(self.path, "whole.part")) as scratch,
                    scratch.open("wb") as file,
                    self._part.open("rb") as pieces,
                ):
                    self._writer.assemble(pieces, file)
        self._file.close()
        if not (self.in_place or isinstance(self._writer, AssemblingWriter)):
            self._part.replace(self.path.resolve())
        if not self.progress.follows:
            self._clear()

    def leave(self, to_resume: bool) -> bool:
        """After a failure. Gives whether the same run would go on from here."""
        if not self.has_begun:
            return bool(self.progress.posts)
        keeps = self.progress.follows or (to_resume and bool(self.progress.run))
        with suppress(OSError):
            self._file.truncate(self.progress.size)  # no half of a line is left, and a full disk gets some room
            if self.in_place:
                self._write(self._writer.tail)
            if keeps:
                self._save()
        self._file.close()
        if keeps and self._state.exists():
            return True
        self._clear()
        return False

    def _clear(self) -> None:
        for ending in ("checkpoint", "checkpoint.part", "part"):
            beside(self.path, ending).unlink(missing_ok=True)
