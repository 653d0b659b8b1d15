"""Reading a CSV or JSONL file as posts."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.memo import Memo
from spacy_geosocial.posts.columns import Columns, find_columns
from spacy_geosocial.posts.post import ANALYSIS_VERSION, Post, checked_geotag
from spacy_geosocial.posts.records import (
    Lines,
    Record,
    Reject,
    as_text,
    no_column,
    numbered_lines,
    open_file,
    plain_id,
    read_records,
)
from spacy_geosocial.posts.times import find_date_order, parse_time, time_of_tweet
from spacy_geosocial.posts.writers import from_csv_row

MAX_TEXT_CHARACTERS = 100_000
# A file whose first records all lack a column has none, and is refused before it is read to the end.
RECORDS_TO_FIND_COLUMNS = 1000
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")  # left by exports that cut a post in the middle of an emoji
_MIDNIGHT = re.compile(r"[T ]00?:00(?::00)?$")
_ROUNDED_ID = re.compile(r"\d[.,]?\d*[eE]\+?\d+")
_OWN_FIELDS = ("id", "text", "time", "geotag", "profile", "source", "analysis")
_ARCHIVES = {b"PK\x03\x04": "an Excel or ZIP file", b"\x1f\x8b": "compressed", b"BZh": "compressed", b"PAR1": "Parquet"}


@dataclass(frozen=True)
class ReadOptions:
    """What is left as None is found in the file."""

    text_column: str | None = None
    id_column: str | None = None
    time_column: str | None = None
    date_order: str | None = None
    encoding: str | None = None
    follow: bool = False


class PostFile:
    """The posts of a file, read as they are asked for. A bad record goes to `on_reject`; with none, it is an error."""

    def __init__(
        self, path: Path | str, options: ReadOptions | None = None, on_reject: Callable[[Reject], None] | None = None
    ) -> None:
        self.path = Path(path)
        self.options = options = options or ReadOptions()
        self.counts = Counter[str]()
        self.columns = Columns()  # those of the latest post
        self.bytes_read = 0
        self._on_reject = on_reject
        self._wanted = Columns(options.text_column, options.id_column, options.time_column)
        self._columns = Memo[tuple[str, ...], Columns](lambda names: find_columns(names, self._wanted), 1000)
        self._known_order = options.date_order

    def __iter__(self) -> Iterator[Post]:
        self.counts.clear()
        try:
            with self._open() as (file, lines):
                can_seek = file.seekable()
                for number, record in enumerate(self._checked(read_records(lines, self._wanted)), 1):
                    post = record if isinstance(record, Reject) else self._post(record, number)
                    self.bytes_read = file.tell() if can_seek else 0
                    self.counts["rejected" if isinstance(post, Reject) else "posts"] += 1
                    if isinstance(post, Post):
                        yield post
                    elif self._on_reject:
                        self._on_reject(post)
                    else:
                        raise GeosocialError(f"line {post.line}: {post.cause}")
            if not self.counts["posts"]:
                raise GeosocialError(
                    "none of its records can be read" if self.counts else "it has a header and no posts"
                )
        except GeosocialError as error:
            raise GeosocialError(f"{self.path}: {error}") from error

    @contextmanager
    def _open(self) -> Iterator[tuple[io.BufferedReader, Lines]]:
        with open_file(self.path) as file:
            start = file.peek(4)[:4]
            for signature, kind in _ARCHIVES.items():
                if start.startswith(signature):
                    raise GeosocialError(f"it is {kind}: save or unpack it as CSV or JSONL")
            text = as_text(file, self.options.encoding)  # it would close the file if it were let go
            yield file, numbered_lines(text)

    def _checked(self, records: Iterator[Record | Reject]) -> Iterator[Record | Reject]:
        """The records, once one of them has shown that the file has the columns that are needed."""
        head: list[Record | Reject] = []
        missing = {role: given for role, given in self._wanted._asdict().items() if given or role == "text"}
        for record in records:
            head.append(record)
            if isinstance(record, Record):
                _, columns = self._locate(record)
                missing = {role: given for role, given in missing.items() if getattr(columns, role) is None}
            if not missing or len(head) >= RECORDS_TO_FIND_COLUMNS:
                break
        sample = next((record for record in head if isinstance(record, Record)), None)
        if missing and sample:
            raise no_column(*next(iter(missing.items())), list(self._locate(sample)[0]))
        if head and not sample and isinstance(head[0], Reject):
            raise GeosocialError(f"no record can be read; line {head[0].line}: {head[0].cause}")
        yield from head
        yield from records

    def _locate(self, record: Record) -> tuple[dict[str, Any], Columns]:
        """A record's plain values, with those of the objects inside it under dotted names, and its columns."""
        if self._is_own_output(record):
            return record.fields, Columns("text", "id", "time")
        values = dict(_flattened(record.fields))
        return values, self._columns[tuple(values)]

    def _is_own_output(self, record: Record) -> bool:
        return not any(self._wanted) and _is_annotated(record.fields)

    def _post(self, record: Record, number: int) -> Post | Reject:
        record = Record(record.line, from_csv_row(record.fields) or record.fields)
        values, columns = self._locate(record)
        text, post_id = (_clean(values.get(column or "")) for column in (columns.text, columns.id))
        post_id = plain_id(post_id)
        # A picture with no words is a post. A row of totals or of units, which has no id either, is none.
        if columns.text is None or not (text.strip() or any(map(str.isdigit, post_id))):
            return Reject(record.line, "it has no text", record.fields)
        if len(text) > MAX_TEXT_CHARACTERS:
            return Reject(record.line, f"its text is over {MAX_TEXT_CHARACTERS:,} characters", record.fields)
        self.counts["rounded_ids"] += bool(_ROUNDED_ID.fullmatch(post_id))

        written = _written_time(values, columns)
        time = parse_time(written, partial(self._date_order, record.line)) if written else None
        if time is None and (time := time_of_tweet(post_id)):
            self.counts["times_from_ids"] += 1
        self.counts["unreadable_times"] += bool(written) and time is None

        self.columns = columns
        if not self._is_own_output(record):
            whereabouts = self._whereabouts(record.fields, values, columns)
            return Post(post_id or f"record-{number}", text, time, record.fields, **whereabouts)
        if record.fields["analysis"]["version"] > ANALYSIS_VERSION:
            raise GeosocialError(f"line {record.line} is in a newer format: upgrade spacy_geosocial")
        source = record.fields["source"]
        # Our JSONL has them at the top, where they may have been corrected. Our CSV has them only in `source`.
        own = {name: record.fields[name] for name in ("geotag", "profile") if name in record.fields}
        values = dict(_flattened(source))
        whereabouts = self._whereabouts(source, values, self._columns[tuple(values)]) | own
        whereabouts["geotag"] = checked_geotag(whereabouts["geotag"])
        return Post(post_id, text, time, source, record.fields["analysis"], _added_fields(record.fields), **whereabouts)

    def _whereabouts(self, fields: dict[str, Any], values: dict[str, Any], columns: Columns) -> dict[str, Any]:
        """The geotag and the profile."""
        point = [values.get(column or "") for column in (columns.lat, columns.lon)]
        # Twitter's is GeoJSON, with the longitude first.
        for holder in (fields, fields.get("geo")):
            shape = holder.get("coordinates") if isinstance(holder, dict) else None
            if isinstance(shape, dict) and isinstance(shape.get("coordinates"), list):
                point = shape["coordinates"][:2][::-1]
        written = [_string(degrees).replace(",", ".").replace("−", "-") for degrees in point]
        geotag = None
        # Exports write a missing point as NA, null or 0, among others.
        if re.search(r"[^\D0]", "".join(written)):
            try:
                geotag = checked_geotag(written)
            except GeosocialError:
                self.counts["unreadable_geotags"] += 1
        return {"geotag": geotag, "profile": _clean(values.get(columns.profile or "")).strip() or None}

    def _date_order(self, line: int, value: str) -> str:
        """Looks ahead through the whole file, once, for dates that can be read only one way. A pipe cannot."""
        if self._known_order is None and self.path.is_file():
            with self._open() as (_, lines):
                records = (record for record in read_records(lines, self._wanted) if isinstance(record, Record))
                self._known_order = find_date_order(_written_time(*self._locate(record)) for record in records)
        if self._known_order is None:
            raise GeosocialError(
                f"line {line}: {value!r} can be read in more than one way: give --date-order dmy, mdy or ymd"
            )
        return self._known_order


def _flattened(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif value is not None and not isinstance(value, list):
            yield prefix + name, value


def _is_annotated(fields: dict[str, Any]) -> bool:
    analysis = fields.get("analysis")
    versioned = isinstance(analysis, dict) and isinstance(analysis.get("version"), int)
    return versioned and isinstance(fields.get("source"), dict) and "text" in fields


def _added_fields(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in _OWN_FIELDS}


def _written_time(values: dict[str, Any], columns: Columns) -> str:
    date, clock = (_string(values.get(column or "")).strip() for column in (columns.time, columns.clock))
    day = _MIDNIGHT.sub("", date)  # a spreadsheet adds it to a bare date
    return f"{day} {clock}" if day and clock and ":" not in day else date


def _clean(value: Any) -> str:
    return _HALF_CHARACTER.sub("\ufffd", _string(value))


def _string(value: Any) -> str:
    return "" if value is None else str(value)
