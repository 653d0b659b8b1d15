"""Records of any shape as posts: each is known by its own fields, so a file may mix platforms."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy_geosocial.posts import annotated
from spacy_geosocial.posts.platforms import bluesky, mastodon, reddit, telegram, twitter
from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Bad, Item, Record, Skip
from spacy_geosocial.posts.rows import flattened, read_row
from spacy_geosocial.posts.values import Fields, as_object, as_objects

# Where APIs and collectors put the posts of a page, a thread or a chat.
PAGE_KEYS = (
    "data statuses tweets posts feed messages chats left_chats list children results items records rows orderedItems "
    "features"
).split()
# Each gives None for a record that is not its own.
_READERS: list[Callable[[Fields, Reading], Post | Skip | None]] = [
    twitter.read_tweet,
    bluesky.read_post,
    reddit.read_post,
    mastodon.read_status,
]


def read_objects(records: Iterable[Record | Bad], reading: Reading) -> Iterator[Item]:
    for record in records:
        reading.line = record.line
        if isinstance(record, Bad):
            yield record
        else:
            yield from _items(record.fields, reading)


def read_rows(records: Iterable[Record | Bad], reading: Reading) -> Iterator[Item]:
    """The same for a table whose cells hold no objects."""
    for record in records:
        reading.line = record.line
        if isinstance(record, Bad):
            yield record
        else:
            row = record.fields
            known = annotated.read_record(row, reading) or (
                not reading.names_columns and reddit.read_post(row, reading)
            )
            yield known or read_row(row, row, reading.columns_of[tuple(row)], reading)


def _items(value: Any, reading: Reading) -> Iterable[Item]:
    if type(value) is not dict:
        return _each(value, reading) if as_objects(value) else [Bad(reading.line, "not a JSON object", value)]
    if post := annotated.read_record(value, reading):
        return (post,)
    if "geometry" in value and type(value.get("properties")) is dict:
        return _feature(value, reading)
    if not reading.names_columns:
        for read in _READERS:
            if post := read(value, reading):
                return (post,)
        if (tweets := twitter.tweets_of_page(value)) is not None:
            return _each(tweets, reading) if tweets else [Skip("empty page")]
    # Whatever columns are named, what is private stays out.
    if mastodon.is_private(value):
        return [Skip("private message")]
    if telegram.is_export(value):
        return telegram.read_export(value, reading)
    values = flattened(value)
    columns = reading.columns_of[tuple(values)]
    if (columns.text is None or _is_page(value, columns.text)) and (inner := _inner(value, reading)) is not None:
        return _each(inner, reading) if inner else [Skip("empty page")]
    if columns.text is None:  # a null text is an empty one, as in a CSV file
        columns = reading.columns_of[(*values, *(name for name, cell in value.items() if cell is None))]
    return (read_row(value, values, columns, reading),)


def _each(values: list[Any], reading: Reading) -> Iterator[Item]:
    for value in values:
        yield from _items(value, reading)


def _feature(feature: Fields, reading: Reading) -> Iterator[Item]:
    for post in _items(feature["properties"], reading):
        # The point of one of our own is a place that the post mentions.
        if isinstance(post, Post) and not post.analysis and as_object(feature["geometry"]).get("type") == "Point":
            post.geotag = post.geotag or reading.point_of(feature["geometry"])
        yield post


def _is_page(fields: Fields, text_column: str) -> bool:
    """What looks like a page's text may be its "message" of success, its "description", or that of a numbered row."""
    has_list = any(as_objects(fields.get(key)) for key in PAGE_KEYS)
    return (has_list and text_column in ("message", "description")) or any(map(str.isdigit, text_column.split(".")))


def _inner(fields: Fields, reading: Reading) -> list[Any] | None:
    """The records that an object with no text of its own holds."""
    match fields:
        case {"columns": [str(), *_] as names, "data": [list(), *_] as rows}:
            return [dict(zip(map(str, names), row, strict=False)) if type(row) is list else row for row in rows]
    for key in PAGE_KEYS:
        value = fields.get(key)
        if type(value) is list and (as_objects(value) or not value):
            return value
        if type(value) is dict and not reading.wanted.text:
            return [{name: it for name, it in fields.items() if not isinstance(it, dict | list)} | value]
    members = list(fields.values())
    text = reading.columns_of[tuple(fields)].text
    if text and type(fields[text]) is list and all(type(it) is list and len(it) == len(fields[text]) for it in members):
        return [dict(zip(fields, row, strict=True)) for row in zip(*members, strict=True)]
    if text and all(key.isdigit() for key in as_object(fields[text])) and all(map(as_object, members)):
        return [{name: cells.get(key) for name, cells in fields.items()} for key in fields[text]]

    def has_text(record: Any) -> bool:
        return reading.columns_of[tuple(flattened(as_object(record)))].text is not None

    lists = [member for member in members if type(member) is list and member and has_text(member[0])]
    if lists and "id" not in fields:  # with an id it is one record, and the lists are its parts
        return [record for records in lists for record in records]
    return members if members and all(map(has_text, members)) else None
