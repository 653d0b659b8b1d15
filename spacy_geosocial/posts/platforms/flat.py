"""A platform's record that was made into a table's row: under dotted names, or with its objects printed in cells."""

import json
from ast import literal_eval
from contextlib import suppress
from typing import Any

from spacy_geosocial.posts.values import Fields, as_object, unprinted

_MARKS = frozenset(
    "id_str renderedContent edit_history_tweet_ids edit_history_post_ids author.username referenced_tweets "
    "note_tweet note_post account account.acct record record.text subreddit selftext score".split()
)
# Only these are parsed, since a post's own text may look like an object.
_OBJECTS = frozenset(
    "user entities user_mentions extended_tweet retweeted_status coordinates geo place bbox author mentions "
    "referenced_tweets referenced_posts note_tweet note_post retweetedTweet mentionedUsers inReplyToUser "
    "account fields reblog record langs facets".split()
)
_LONGEST_OBJECT = 200_000  # Python's parser takes hundreds of times a text's size
_DEEPEST_NAME = 8


def restored(row: Fields) -> Fields | None:
    """None for a row that is plainly no platform's."""
    if _MARKS.isdisjoint(row):
        return None
    record: Fields = {}
    for name, cell in row.items():
        *parents, last = name.split(".", _DEEPEST_NAME)
        if cell is None or (cell == "" and (parents or last in _OBJECTS)):
            continue
        inner = record
        for parent in parents:
            inner[parent] = dict(as_object(inner.get(parent)))  # a copy, since the row is the post's source
            inner = inner[parent]
        inner.setdefault(last, _parsed(cell) if last in _OBJECTS else unprinted(cell))
    if "__twarc" in record and type(record.get("text")) is str:  # twarc-csv escapes line breaks
        record["text"] = record["text"].replace("\\n", "\n")
    return record


def _parsed(cell: Any) -> Any:
    if type(cell) is not str or not cell.startswith(("{", "[")):
        return cell
    for parse in (json.loads, literal_eval) if len(cell) <= _LONGEST_OBJECT else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell)
    return None
