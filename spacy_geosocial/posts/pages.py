"""Objects that are no posts but hold them: an API's pages, and the layouts that pandas saves."""

from typing import Any

from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.rows import flattened
from spacy_geosocial.posts.values import Fields, as_object, as_objects

# Where APIs and collectors put the posts of a page, a thread or a chat.
PAGE_KEYS = (
    "data statuses tweets posts feed thread messages chats left_chats list children results items records rows "
    "orderedItems features"
).split()
PAGE_TEXTS = ("message", "description")  # a page may have these of its own


def is_page(fields: Fields, text_column: str) -> bool:
    """What looks like a page's text may be its "message" of success, its "description", or that of a numbered row."""
    has_list = any(as_objects(fields.get(key)) for key in PAGE_KEYS)
    return (has_list and text_column in PAGE_TEXTS) or any(map(str.isdigit, text_column.split(".")))


def records_in(fields: Fields, reading: Reading) -> list[Any] | None:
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
