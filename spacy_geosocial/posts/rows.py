"""A row of any table, or a JSON object of no known platform, as a post."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta, timezone
from typing import Any

from spacy_geosocial.posts.columns import LOOSE_TEXT_NAMES, Columns, plain_name
from spacy_geosocial.posts.platforms.lookalikes import account_or_error
from spacy_geosocial.posts.platforms.twitter import link_of
from spacy_geosocial.posts.post import Post, Reference
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import NO_TEXT, Bad, Skip
from spacy_geosocial.posts.times import from_number, time_of_tweet
from spacy_geosocial.posts.values import (
    Fields,
    as_id,
    as_language,
    as_name,
    as_object,
    as_reference,
    as_text,
    handles_in,
    retweeted_in,
    unprinted,
)
from spacy_geosocial.posts.zones import zone_in_cell, zone_of_column

_MIDNIGHT = re.compile(r"[T ]00?:00(?::00)?$")
# As a spreadsheet saves a date and a time whose cells have no format.
_DAY_NUMBER, _SHARE_OF_A_DAY = re.compile(r"[0-9]{5}"), re.compile(r"0[.,][0-9]+")
_MONGO_TYPES = ("$date", "$numberLong")  # mongoexport wraps a value in an object that names its type
_DEGREES = re.compile(r"[-−]?\d+(?:\.\d+)?(?:[eE]-?\d+)?")
# Two numbers and nothing else, or a point as WKT and GeoJSON print it, which have the longitude first.
_PAIR = re.compile(r"[^a-z]*|(?P<point>\W*(?:type\W+)?point\b.*)", re.IGNORECASE)
_ANY_OTHER_ZONE = timezone(timedelta(minutes=1))
_NO_NAMES = ("{'", '{"', "[deleted]")  # printed objects, and Reddit's mark
_MISSING = frozenset(("", "0", "-1", "NA", "N/A", "n/a", "NaN", "nan", "None", "null", "NULL"))


def flattened(fields: Fields) -> Fields:
    """The plain values, with those of the objects inside under dotted names."""
    return dict(_plain_values(fields, ""))


def _plain_values(fields: Fields, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if type(value) is dict:
            yield from _plain_values(value, f"{prefix}{name}.")
        elif value is not None and type(value) is not list:
            yield prefix[:-1] if prefix and name in _MONGO_TYPES else prefix + name, value


def read_row(fields: Fields, values: Fields, columns: Columns, reading: Reading) -> Post | Bad | Skip:
    """`values` are the `fields`, flattened."""
    if not reading.names:
        reading.names = list(values)
    if reading.unseen:
        reading.unseen = {role: name for role, name in reading.unseen.items() if not getattr(columns, role)}
    if skip := account_or_error(values, columns, reading):
        return skip
    cell: Any = values.get
    text, post_id = as_text(cell(columns.text)) or as_text(cell(columns.short_text)), as_id(cell(columns.id))
    text = unprinted(text)
    has_column = _has_text_column(columns, reading)
    reading.has_text_column |= has_column
    # A picture with no words is a post. A row of totals or of units, which has no id either, is none.
    if not has_column or not (text.strip() or any(map(str.isdigit, post_id))):
        return Bad(reading.line, NO_TEXT, fields)
    reading.columns = columns
    post = Post(post_id, text, source=fields, repost_of=retweeted_in(text))
    post.time = _time(post_id, cell, columns, reading)
    # Twitter's point is GeoJSON, on the tweet or under its `geo`.
    post.geotag = reading.point_of(fields.get("coordinates") or as_object(fields.get("geo")).get("coordinates"))
    complete(post, values, columns, reading)
    if not post.geotag and (pair := cell(columns.pair) or fields.get("coordinates")) and type(pair) in (str, list):
        post.geotag = _point_in(str(pair), reading)
    return post


def complete(post: Post, values: Fields, columns: Columns, reading: Reading) -> None:
    """Gives the post what it lacks and the row has."""
    cell: Any = values.get
    post.geotag = post.geotag or reading.point(cell(columns.lat), cell(columns.lon))
    if columns.lat_lon or columns.lon_lat:
        pair = _degrees(cell(columns.lat_lon)) or _degrees(cell(columns.lon_lat))[::-1]
        post.geotag = post.geotag or (reading.point(*pair) if len(pair) == 2 else None)
    if columns.box:
        post.box = post.box or reading.box(_degrees(cell(columns.box)))
    if columns.link and (link := as_text(cell(columns.link)).strip()).startswith(("https://", "http://")):
        post.link = post.link or link
    if columns.language:
        post.language = post.language or as_language(cell(columns.language))
    if (author := as_name(unprinted(cell(columns.author)))) and not author.startswith(_NO_NAMES):
        post.author = post.author or author.removeprefix("@")
    if not post.link and post.id.isdigit() and plain_name(columns.id or "") == "tweetid":
        post.link = link_of(post)
    if columns.author_id:
        post.author_id = post.author_id or _given(as_id(cell(columns.author_id))) or None
    post.mentions = post.mentions or handles_in(post.text)
    post.profile = post.profile or as_name(unprinted(cell(columns.profile)))
    post.description = post.description or as_name(unprinted(cell(columns.description)))
    post.timezone = post.timezone or as_name(cell(columns.timezone))
    post.repost_of = _reference(cell(columns.repost_id), cell(columns.repost_author), post.repost_of)
    post.reply_to = _reference(cell(columns.reply_id), cell(columns.reply_author), post.reply_to)


def _time(post_id: str, cell: Callable[[str | None], Any], columns: Columns, reading: Reading) -> datetime | None:
    written = with_clock(cell(columns.time), cell(columns.clock)) if columns.clock else cell(columns.time)
    if written and columns.time:
        zone, is_unclear = zone_of_column(f"{columns.time} {columns.clock}" if columns.clock else columns.time)
        if columns.zone and not zone and (zone_name := as_id(cell(columns.zone))):
            return _time_in_zone(as_text(written).strip(), zone_name, post_id, reading)
        return reading.local_time(written) if is_unclear else reading.time(written, zone)
    time, id_name = time_of_tweet(post_id), plain_name(columns.id or "")
    # Read as tweets', the ids of Mastodon, Facebook, Instagram and Weibo fall in 2010 and 2011.
    if time and (id_name in ("tweetid", "idstr") or (time.year > 2011 and id_name != "messageid")):
        reading.counts["times_from_ids"] += 1
        return time
    return None


def _time_in_zone(written: str, zone_name: str, post_id: str, reading: Reading) -> datetime | None:
    zone = zone_in_cell(zone_name)
    time, exact = reading.time(written, zone), time_of_tweet(post_id)
    # twint writes the zone of the day of collection, which is an hour out across a change of the clocks.
    if time and exact and abs(time - exact) < timedelta(days=2):
        return exact
    is_local = time and not zone and time != reading.times.parse(written, _ANY_OTHER_ZONE)
    return reading.local_time(written) if is_local else time


def _point_in(cell: str, reading: Reading) -> tuple[float, float] | None:
    """Maps put the latitude first and Twitter last, so a bare pair is read only if one number is no latitude."""
    numbers, form = [float(number.replace("−", "-")) for number in _degrees(cell)], _PAIR.fullmatch(cell)
    if not any(numbers):
        return None
    if not form or len(numbers) != 2:
        reading.counts["unreadable_geotags"] += 1
    elif form["point"] or abs(numbers[0]) > 90:
        return reading.point(numbers[1], numbers[0])
    elif abs(numbers[1]) > 90:
        return reading.point(*numbers)
    else:
        reading.counts["unordered_geotags"] += 1
    return None


def _has_text_column(columns: Columns, reading: Reading) -> bool:
    """In a folder, a "description" or a "comment" alone does not make a file one of posts."""
    if columns.text is None or not reading.found or columns.id or columns.time or reading.wanted.text:
        return columns.text is not None
    return plain_name(columns.text) not in LOOSE_TEXT_NAMES


def with_clock(date: Any, clock: Any) -> str:
    date, clock = as_text(date).strip(), as_text(clock).strip()
    if _DAY_NUMBER.fullmatch(date) and (midnight := from_number(int(date))):
        date = midnight.date().isoformat()
    if _SHARE_OF_A_DAY.fullmatch(clock):
        clock = str(timedelta(seconds=min(round(float(clock.replace(",", ".")) * 86_400), 86_399)))
    day = _MIDNIGHT.sub("", date)  # a spreadsheet adds it to a bare date
    return f"{day} {clock}" if day and clock and ":" not in day else date


def _degrees(cell: Any) -> list[str]:
    return _DEGREES.findall(as_text(cell)) if cell else []


def _given(cell: Any) -> str:
    return "" if (text := as_text(cell).strip()) in _MISSING else text


def _reference(post_id: Any, author: Any, known: Reference | None) -> Reference | None:
    if not (post_id or author):
        return known
    return as_reference((known and known.id) or _given(as_id(post_id)), _given(author) or (known and known.author))
