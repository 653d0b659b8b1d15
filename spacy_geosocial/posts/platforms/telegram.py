"""Telegram Desktop's JSON export of a chat, or of a whole account."""

from collections.abc import Iterator
from typing import Any

from spacy_geosocial.posts.post import Post, Reference
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import PRIVATE, Bad, Item, Skip
from spacy_geosocial.posts.values import Fields, as_id, as_name, as_object, as_objects, as_text

_LISTS_OF_CHATS = ("chats", "left_chats")
_SHARED = ("group", "channel")  # how the types of chat end that are not between two


def is_export(record: Fields) -> bool:
    if type(messages := record.get("messages")) is list:
        return any("date" in it and it.get("type") in ("message", "service") for it in as_objects(messages[:5]))
    return any("list" in as_object(record.get(key)) for key in _LISTS_OF_CHATS)


def read_export(export: Fields, reading: Reading) -> Iterator[Item]:
    """A private chat is read only if it was exported by itself."""
    reading.format = "telegram"
    chats = [chat for key in _LISTS_OF_CHATS for chat in as_objects(as_object(export.get(key)).get("list"))]
    for chat in chats or [export]:
        is_private = chat is not export and not as_text(chat.get("type")).endswith(_SHARED)
        for message in messages if type(messages := chat.get("messages")) is list else ():
            if is_private:
                yield PRIVATE
            elif type(message) is not dict:
                yield Bad(reading.line, "not a JSON object", message)
            else:
                yield Skip("service message") if message.get("type") == "service" else _post(message, chat, reading)


def _post(message: Fields, chat: Fields, reading: Reading) -> Post:
    """Each chat numbers its messages from 1, so an id has the chat's in it."""
    chat_id, number = as_id(chat.get("id")), as_id(message.get("id"))
    prefix = f"{chat_id}/" if chat_id else ""
    text = message.get("text")
    pieces: list[Any] = text if type(text) is list else [text]
    mentioned = (as_text(it.get("text")) for it in as_objects(text) if it.get("type") in ("mention", "mention_name"))
    point, answered = as_object(message.get("location_information")), as_id(message.get("reply_to_message_id"))
    has_links = chat_id and number and as_text(chat.get("type")).endswith(("supergroup", "channel"))
    seconds = message.get("date_unixtime")
    return Post(
        prefix + number if number else "",
        "".join([as_text(piece.get("text") if type(piece) is dict else piece) for piece in pieces]),
        reading.time(seconds) if seconds else reading.local_time(message.get("date")),
        message | {"chat": chat.get("name")},
        geotag=reading.point(point.get("latitude"), point.get("longitude")),
        link=f"https://t.me/c/{chat_id}/{number}" if has_links else None,
        author=as_name(message.get("from")),
        author_id=as_id(message.get("from_id")) or None,
        repost_of=Reference(None, as_name(message["forwarded_from"])) if "forwarded_from" in message else None,
        reply_to=Reference(prefix + answered, None) if answered else None,
        mentions=tuple(dict.fromkeys(name.removeprefix("@") for name in mentioned if name)),
    )
