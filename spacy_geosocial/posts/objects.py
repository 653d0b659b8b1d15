"""Records of any shape as posts: each is known by its own fields, so a file may mix platforms."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from spacy_geosocial.posts import annotated
from spacy_geosocial.posts.pages import is_page, records_in
from spacy_geosocial.posts.platforms import bluesky, flat, lookalikes, mastodon, reddit, telegram, twitter
from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Bad, Item, Record, Skip
from spacy_geosocial.posts.rows import complete, flattened, read_row
from spacy_geosocial.posts.values import Fields, as_id, as_object, as_objects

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
            yield (
                annotated.read_record(row, reading)
                or lookalikes.private(row, reading)
                or _flat_post(row, reading)
                or read_row(row, row, reading.columns_of[tuple(row)], reading)
            )


def _platform_post(record: Fields, reading: Reading) -> Post | Skip | None:
    for read in _READERS:
        if post := read(record, reading):
            return post
    return None


def _flat_post(row: Fields, reading: Reading) -> Post | Skip | None:
    record = None if reading.names_columns else flat.restored(row)
    if isinstance(post := record and _platform_post(record, reading), Post):
        post.source = row
        complete(post, row, reading.columns_of[tuple(row)], reading)  # the table may have more columns of its own
    return post or None


def _items(value: Any, reading: Reading) -> Iterable[Item]:
    if type(value) is not dict:
        return _each(value, reading) if as_objects(value) else [Bad(reading.line, "not a JSON object", value)]
    # Whatever columns are named, what is private stays out.
    post = annotated.read_record(value, reading) or lookalikes.private(value, reading)
    if post or (reading.has_dotted_names and (post := _flat_post(value, reading))):
        return (post,)
    if "geometry" in value and type(value.get("properties")) is dict:
        return _feature(value, reading)
    if not reading.names_columns:
        if post := _platform_post(value, reading):
            return _thread(post, reading) if isinstance(post, Post) and _is_thread(value) else (post,)
        if (tweets := twitter.tweets_of_page(value)) is not None:
            return _each(tweets, reading) if tweets else [Skip("empty page")]
    if telegram.is_export(value):
        return telegram.read_export(value, reading)
    values = flattened(value)
    columns = reading.columns_of[tuple(values)]
    if (columns.text is None or is_page(value, columns.text)) and (inner := records_in(value, reading)) is not None:
        return _each(inner, reading) if inner else [Skip("empty page")]
    if columns.text is None:  # a null text is an empty one, as in a CSV file
        columns = reading.columns_of[(*values, *(name for name, cell in value.items() if cell is None))]
    return (read_row(value, values, columns, reading),)


def _each(values: list[Any], reading: Reading) -> Iterator[Item]:
    for value in values:
        yield from _items(value, reading)


def _is_thread(record: Fields) -> bool:
    """Reddit's comments and Bluesky's threads hold the posts around them."""
    return type(record.get("post")) is dict or ("subreddit" in record and type(record.get("replies")) is dict)


def _thread(post: Post, reading: Reading) -> Iterator[Item]:
    post.source = dict(post.source)
    parent, replies = post.source.pop("parent", None), post.source.pop("replies", None)
    yield from _each(as_objects([parent]), reading)
    yield post
    yield from _each(as_objects(replies if type(replies) is list else [replies]), reading)


def _feature(feature: Fields, reading: Reading) -> Iterator[Item]:
    for post in _items(feature["properties"], reading):
        # The point of one of our own is a place that the post mentions.
        if isinstance(post, Post) and not post.analysis:
            post.id = post.id or as_id(feature.get("id"))
            if as_object(feature["geometry"]).get("type") == "Point":
                post.geotag = post.geotag or reading.point_of(feature["geometry"])
        yield post
