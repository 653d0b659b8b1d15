"""Bluesky: post views, feeds, threads, a repository's records, and the events of Jetstream and Tap."""

import re

from spacy_geosocial.posts.post import Post, Reference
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
)

_POST = "app.bsky.feed.post"
_OTHER_RECORDS = {
    "app.bsky.feed.like": "like",
    "app.bsky.feed.repost": "repost without its text",
    "app.bsky.graph.follow": "follow",
}
_HANDLE = re.compile(rb"@([\w-]++(?:\.[\w-]++)+)")


def read_post(record: Fields, reading: Reading) -> Post | Skip | None:
    if "did" in record and "kind" in record:
        commit = as_object(record.get("commit"))
        return _read_event(record, record["did"], commit, commit.get("operation"), reading)
    if "type" in record and "did" in (event := as_object(record.get(as_text(record["type"])))):
        return _read_event(record, event["did"], event, event.get("action"), reading)
    if "$type" in record:  # Jetstream's second version, in its envelope or out of it
        event = as_object(record.get("payload")) or record
        if as_text(event.get("$type")).startswith("network.bsky.jetstream."):
            return _read_event(record, event.get("did"), event, event.get("operation"), reading)
    view = as_object(record.get("post")) or record
    if "uri" not in view or not (uri := as_text(view["uri"])).startswith("at://"):
        return None
    if f"/{_POST}/" not in uri:
        return _other(uri.rpartition("/")[0].rpartition("/")[2])
    if not (content := as_object(view.get("record") or view.get("value"))):
        return Skip("deletion") if view.get("notFound") or view.get("blocked") else None
    post = _post(record, uri, content, as_object(view.get("author")), reading)
    if post.reply_to and (parent := as_object(as_object(record.get("reply")).get("parent"))):
        post.reply_to = as_reference(post.reply_to.id, as_object(parent.get("author")).get("handle"))
    reason = as_object(record.get("reason"))
    if by := as_object(reason.get("by")):
        post.repost_of, post.reply_to = Reference(post.id, post.author), None
        post.author, post.author_id = as_name(by.get("handle")), as_name(by.get("did"))
        post.description = as_name(by.get("description"))
        post.id = as_text(reason.get("uri")) or f"{post.id}#repost-by-{post.author_id}"
        post.time = reading.time(reason.get("indexedAt") or reason.get("indexed_at"))
    return post


def _other(collection: str) -> Skip:
    return Skip(_OTHER_RECORDS.get(collection, "other activity"))


def _read_event(record: Fields, did: object, commit: Fields, operation: object, reading: Reading) -> Post | Skip:
    collection = as_text(commit.get("collection"))
    if operation == "delete":
        return Skip("deletion")
    if collection != _POST:
        return _other(collection)
    if operation == "update":
        return Skip("edit of an earlier post")
    uri = f"at://{as_text(did)}/{_POST}/{as_text(commit.get('rkey'))}"
    return _post(record, uri, as_object(commit.get("record")), {}, reading)


def _post(source: Fields, uri: str, record: Fields, author: Fields, reading: Reading) -> Post:
    reading.format = "bluesky"
    did, _, key = uri.removeprefix("at://").partition(f"/{_POST}/")
    text, languages = as_text(record.get("text")), record.get("langs")
    return Post(
        uri,
        text,
        reading.time(record.get("createdAt") or record.get("created_at")),  # as the Python SDK saves it
        source,
        link=f"https://bsky.app/profile/{did}/post/{key}",
        language=as_language(languages[0]) if languages and type(languages) is list else None,
        author=as_name(author.get("handle")),
        author_id=did or None,
        description=as_name(author.get("description")),
        reply_to=as_reference(as_object(as_object(record.get("reply")).get("parent")).get("uri"), None),
        mentions=_mentions(text, as_objects(record.get("facets"))),
    )


def _mentions(text: str, facets: list[Fields]) -> tuple[str, ...]:
    """A facet has only the account's id, and where the handle lies in the text's UTF-8. Some clients miscount."""
    marked = [
        (as_id(as_object(facet.get("index")).get("byteStart")), feature["did"])
        for facet in facets
        for feature in as_objects(facet.get("features"))
        if "did" in feature
    ]
    if not marked:
        return ()
    handles = {str(found.start()): found[1].decode() for found in _HANDLE.finditer(text.encode())}
    exact = [handles.get(start) for start, _ in marked]
    others = (handle for handle in handles.values() if handle not in exact)
    names = (handle or next(others, None) or as_text(did) for handle, (_, did) in zip(exact, marked, strict=True))
    return tuple(dict.fromkeys(filter(None, names)))
