"""Mastodon: the API's statuses, and the outbox of a personal archive."""

import html
import re
from typing import Any

from spacy_geosocial.posts.post import Post
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Skip
from spacy_geosocial.posts.values import (
    Fields,
    as_id,
    as_language,
    as_name,
    as_object,
    as_objects,
    as_reference,
    as_text,
    names_in,
)

# The server has cleaned the HTML down to a few tags, and escaped every other "<".
_TAG = re.compile(r"<(/?[a-zA-Z][a-zA-Z0-9]*+)[^<>]*+>")
_BREAKS = dict.fromkeys(("br", "/li"), "\n") | dict.fromkeys("/p /pre /blockquote /h1 /h2 /h3 /h4".split(), "\n\n")
_LONG_NUMBER = re.compile(r"&#\d{8,}")
_PLACE_FIELDS = ("location", "based in", "lives in", "city", "📍")


def text_of_html(markup: Any) -> str:
    text = _TAG.sub(lambda tag: _BREAKS.get(tag[1].lower(), ""), as_text(markup))
    return (html.unescape(_LONG_NUMBER.sub("\ufffd", text)) if "&" in text else text).strip()


def _is_activity(record: Fields) -> bool:
    return "actor" in record and record.get("type") in ("Create", "Announce")


def is_private(record: Fields) -> bool:
    if not _is_activity(record):
        return record.get("visibility") == "direct"
    audience = [as_text(one) for key in ("to", "cc") if type(record.get(key)) is list for one in record[key]]
    return not any(one.endswith(("Public", "/followers")) for one in audience)


def read_status(status: Fields, reading: Reading) -> Post | Skip | None:
    if _is_activity(status):
        return _read_activity(status, reading)
    if "content" not in status or "acct" not in (account := as_object(status.get("account"))):
        return None
    reading.format = "mastodon"
    boosted = as_object(status.get("reblog"))
    said = boosted or status
    places = (
        it for it in as_objects(account.get("fields")) if as_text(it.get("name")).strip(": ").lower() in _PLACE_FIELDS
    )
    answered_id = status.get("in_reply_to_account_id")
    answered = (it for it in (*as_objects(status.get("mentions")), account) if it.get("id") == answered_id)
    return Post(
        as_id(status.get("id")),
        _text(said.get("spoiler_text"), said.get("content")),
        reading.time(status.get("created_at")),
        status,
        link=as_name(said.get("url")),
        language=as_language(said.get("language")),
        author=as_name(account["acct"]),
        author_id=as_id(account.get("id")) or None,
        profile=text_of_html(next(places, {}).get("value")) or None,
        description=text_of_html(account.get("note")) or None,
        repost_of=as_reference(boosted.get("id"), as_object(boosted.get("account")).get("acct")),
        reply_to=as_reference(status.get("in_reply_to_id"), answered_id and next(answered, {}).get("acct")),
        mentions=names_in(said.get("mentions"), "acct"),
    )


def _text(warning: Any, content: Any) -> str:
    """A content warning often says what the post is about."""
    return "\n\n".join(filter(None, (as_name(warning), text_of_html(content))))


def _read_activity(activity: Fields, reading: Reading) -> Post | Skip:
    reading.format = "mastodon-archive"
    if not (note := as_object(activity.get("object"))):
        return Skip("repost without its text")
    mentioned = [tag for tag in as_objects(note.get("tag")) if tag.get("type") == "Mention"]
    return Post(
        _last_part(note.get("id")),
        _text(note.get("summary"), note.get("content")),
        reading.time(note.get("published")),
        activity,
        link=as_name(note.get("url")),
        language=as_language(next(iter(as_object(note.get("contentMap"))), None)),
        author=_last_part(activity["actor"]) or None,
        author_id=as_name(activity["actor"]),
        reply_to=as_reference(_last_part(note.get("inReplyTo")), None),
        mentions=tuple(name.removeprefix("@") for name in names_in(mentioned, "name")),
    )


def _last_part(link: Any) -> str:
    return as_text(link).rpartition("/")[2]
