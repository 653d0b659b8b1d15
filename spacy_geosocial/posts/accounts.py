"""The account of a reading: every record becomes a post, is rejected, or is counted as something else."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from hashlib import blake2s
from pathlib import PurePath
from typing import Any, NamedTuple

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.options import ReadOptions
from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import (
    MAX_TEXT_CHARACTERS,
    NO_TEXT,
    TOO_LONG,
    Bad,
    Damaged,
    Item,
    NoPosts,
    Skip,
    Source,
    no_column,
)
from spacy_geosocial.posts.values import is_rounded

# A file whose first records all lack a column has none, and is refused before it is read to the end.
RECORDS_TO_FIND_COLUMNS = 1000
_WARNINGS = {
    "files_left_out": "{} files or sheets hold no posts of their own, and are left out",
    "damaged_files": "{} files are cut off or damaged, so some of their posts are missing",
    "unreadable_times": "{} posts have a time that could not be read, and are kept with none",
    "local_times": "{} posts have a local time, which is taken as UTC: give --input-timezone",
    "unreadable_geotags": "{} posts have a geotag that is no latitude and longitude, and are kept with none",
    "unordered_geotags": "{} posts have coordinates that may be in either order, and are kept with none: "
    "name the column lat_lon or lon_lat",
    "rounded_ids": "{} ids look like 1.23E+17: a spreadsheet or a float column has rounded them, "
    "so their posts get new ones",
    "rounded_author_ids": "{} posts have an author's id that was rounded, as to 1.23E+17, and are kept with none",
}


Check = Callable[[Post], str | None]  # gives the cause, if an annotated post is to be rejected


class Reject(NamedTuple):
    file: str
    position: int | None  # the line or row; None for a whole file that is left out
    cause: str
    record: Any


class InputError(GeosocialError):
    """Its message names the file."""


def warnings_of(counts: Counter[str]) -> list[str]:
    return [warning.format(f"{counts[name]:,}") for name, warning in _WARNINGS.items() if counts[name]]


class Account:
    def __init__(self, options: ReadOptions, on_reject: Callable[[Reject], None] | None, check: Check | None) -> None:
        self._options, self._on_reject, self._check = options, on_reject, check
        self.counts = Counter[str]()
        self.about: list[dict[str, Any]] = []
        self.reading: Reading | None = None  # of the file on disk that is open
        self.why_left_out = ""  # the most telling cause so far

    def clear(self) -> None:
        self.counts.clear()
        self.about.clear()
        self.reading, self.why_left_out = None, ""

    def read(self, source: Source, label: str, found: bool, alone: bool) -> Iterator[Post]:
        """`label` keeps made-up ids apart. A file that holds no posts is left out, unless it is `alone`."""
        look_ahead = partial(_date_orders, source, self._options, found) if source.rereadable else None
        reading = Reading(self._options, self.counts, look_ahead, found)
        self.reading = self.reading or reading
        try:
            yield from self._posts(source, label, reading)
        except InputError:
            raise
        except GeosocialError as error:
            if alone or not isinstance(error, NoPosts):
                raise InputError(f"{source.name}: {error}") from error
            self.counts["files_left_out"] += 1
            if reading.bytes_read or reading.format or not self.why_left_out:
                self.why_left_out = f"{source.name}: {error}"
            if self._on_reject:
                self._on_reject(Reject(source.name, None, str(error), None))

    def _posts(self, source: Source, label: str, reading: Reading) -> Iterator[Post]:
        counts, before, skipped = self.counts, self.counts["posts"], Counter[str]()
        number, stem, first_bad = 0, "", None
        for item in _once_proven(_until_damage(source, reading), reading):
            if isinstance(item, Post) and len(item.text) > MAX_TEXT_CHARACTERS:
                item = Bad(reading.line, f"its text is over {MAX_TEXT_CHARACTERS:,} characters", item.source)
            elif isinstance(item, Post) and item.analysis and self._check and (cause := self._check(item)):
                item = Bad(reading.line, cause, item.record(item.analysis))
            if isinstance(item, Post):
                number += 1
                if number == 1:
                    self.about.append(_about(source, reading))
                    stem = blake2s(f"{label} {item.text.strip()}".encode(errors="replace"), digest_size=6).hexdigest()
                elif number == RECORDS_TO_FIND_COLUMNS:
                    _check_columns(reading)
                _drop_rounded_ids(item, counts)
                item.id = item.id or f"record-{stem}-{number}"
                counts["read"] += 1
                counts["posts"] += 1
                yield item
            elif isinstance(item, Skip):
                skipped[item.cause] += 1
                counts.update(("read", "skipped", f"skipped: {item.cause}"))
            elif isinstance(item, Source):
                inner_label = label + item.name.removeprefix(source.name)
                yield from self.read(item, inner_label, found=reading.found or not item.is_sheet, alone=False)
            elif self._on_reject:
                first_bad = first_bad or item
                counts.update(("read", "rejected", f"rejected: {item.cause}"))
                self._on_reject(Reject(source.name, *item))
            else:
                raise GeosocialError(f"line {item.line}: {item.cause}")
        if counts["posts"] == before:
            raise _all_bad(first_bad) if first_bad and not skipped else NoPosts(self._why_none(reading, skipped))
        _check_columns(reading)

    def _why_none(self, reading: Reading, skipped: Counter[str]) -> str:
        if skipped:
            kinds = ", ".join(f"{cause} ({count:,})" for cause, count in skipped.most_common(3))
            return f"it holds no posts, only records of other kinds: {kinds}"
        if reading.format in ("table", "workbook"):
            return "it has a header and no posts"
        return (
            f"it holds no posts; {self.why_left_out}"
            if self.why_left_out and not reading.format
            else "it holds no posts"
        )


def _drop_rounded_ids(post: Post, counts: Counter[str]) -> None:
    if is_rounded(post.id):
        counts["rounded_ids"] += 1
        post.id = ""
    if post.author_id and is_rounded(post.author_id):
        counts["rounded_author_ids"] += 1
        post.author_id = None


def _until_damage(source: Source, reading: Reading) -> Iterator[Item]:
    try:
        yield from source.read(reading)
    except Damaged as error:
        reading.counts["damaged_files"] += 1
        yield Bad(reading.line + 1, str(error), None)


def _once_proven(items: Iterator[Item], reading: Reading) -> Iterator[Item]:
    """Holds bad records back until the file has shown that it is one of posts. Another file's are no rejects."""
    held: list[Bad] = []
    for item in items:
        is_many = len(held) == RECORDS_TO_FIND_COLUMNS
        if not isinstance(item, Bad) or (is_many and reading.has_text_column):
            yield from held
            yield item
            yield from items
            return
        if is_many:
            break
        held.append(item)
    if any(bad.cause == NO_TEXT for bad in held) and not reading.has_text_column:
        raise no_column("text", reading.wanted.text, reading.names)
    if held:
        raise _all_bad(held[0])


def _all_bad(first: Bad) -> NoPosts:
    if first.cause.endswith("damaged"):
        return NoPosts(first.cause)
    remedy = ": save it as JSONL, CSV or Parquet" if first.cause == TOO_LONG else ""
    return NoPosts(f"no record can be read; line {first.line}: {first.cause}{remedy}")


def _check_columns(reading: Reading) -> None:
    for role, name in reading.unseen.items() if reading.names else ():
        raise GeosocialError(str(no_column(role, name, reading.names)))


def _date_orders(source: Source, options: ReadOptions, found: bool) -> set[str]:
    """Reads the whole file once more, for the dates that can be read only one way."""
    scout = Reading(replace(options, date_order="dmy", follow=False), Counter(), None, found)
    for _ in _until_damage(source, scout):
        pass
    return scout.times.orders_shown


def _about(source: Source, reading: Reading) -> dict[str, Any]:
    """The file's name alone: a run's record is passed on, and a path tells of its maker."""
    about: dict[str, Any] = {"file": PurePath(source.name).name, "format": reading.format}
    if reading.columns:
        about["columns"] = {role: name for role, name in reading.columns._asdict().items() if name}
    return about
