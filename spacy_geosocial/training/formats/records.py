"""A post from a record of JSONL or of a dataset: a text with spans, or tokens with tags."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from spacy_geosocial.places.spans import LABEL
from spacy_geosocial.posts.values import as_text
from spacy_geosocial.training.formats.marked import Mark, Marked, check_size, fault, quoted
from spacy_geosocial.training.formats.offsets import checked
from spacy_geosocial.training.formats.tokens import from_words, is_tag, spans_of

# Ours and Prodigy's come first; then those of spaCy, doccano and IDRISI.
_SPANS = ("spans", "places", "ents", "entities", "location_mentions", "label", "labels")
_WORDS = ("tokens", "words")
TAG_COLUMNS = ("ner_tags", "ner", "tags", "labels")
_WHOLE_NUMBER = re.compile(r"-?\d{1,18}(?:\.0*)?", re.ASCII)


def is_rejected(record: Any) -> bool:
    """Prodigy keeps the posts that were passed over."""
    return isinstance(record, dict) and record.get("answer") in ("reject", "ignore")


def post_of(record: Any, where: str, tag_names: Sequence[str]) -> Marked:
    if not isinstance(record, dict):
        raise fault(where, f'{quoted(record)} is no object such as {{"text": ..., "spans": [...]}}')
    fields = _by_plain_name(record)
    words, tags = _first(fields, _WORDS), _first(fields, TAG_COLUMNS)
    if isinstance(words, list) and isinstance(tags, list) and not any(isinstance(tag, dict | list) for tag in tags):
        post = _from_tags(words, tags, tag_names, where) if tags or not words else _from_spans(fields, where)
    else:
        post = _from_spans(fields, where)
    return post._replace(id=as_text(_first(fields, ("id", "tweet_id"))))


def _by_plain_name(record: dict[str, Any]) -> dict[str, Any]:
    return {name.strip().lower(): value for name, value in record.items()}


def _first(fields: dict[str, Any], names: Sequence[str]) -> Any:
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def _from_tags(words: list[Any], tags: list[Any], names: Sequence[str], where: str) -> Marked:
    if len(words) != len(tags):
        raise fault(where, f"it has {len(words)} tokens and {len(tags)} tags")
    tags = [names[tag] if type(tag) is int and 0 <= tag < len(names) else tag for tag in tags]
    for word, tag in zip(words, tags, strict=True):
        if not isinstance(word, str):
            raise fault(where, f"the token {quoted(word)} is no string")
        if type(tag) is int:
            raise fault(
                where, f"the tag {quoted(tag)} has no name: list the names in order, as in --tags O,B-LOC,I-LOC"
            )
        if not (isinstance(tag, str) and is_tag(tag)):
            raise fault(where, f"{quoted(tag)} is no tag such as O, B-LOC or I-LOC")
    check_size(where, len(words))
    return from_words((as_text(word).strip() for word in words), spans_of(map(as_text, tags)), where)


def _from_spans(fields: dict[str, Any], where: str) -> Marked:
    if not isinstance(fields.get("text"), str):
        raise fault(where, f'it has no "text", nor "tokens" and "ner_tags", among {quoted(list(fields))}')
    if isinstance(analysis := fields.get("analysis"), dict) and "places" in analysis:
        fields = {**fields, "places": analysis["places"]}
    lists = [fields[name] for name in _SPANS if isinstance(fields.get(name), list | dict)]
    # Prodigy leaves the key out of a post that has none.
    spans = lists[0] if lists else []
    if not lists and "answer" not in fields and fields.get("spans", 0) is not None:
        raise fault(where, f'it has no list of "spans" among {quoted(list(fields))}: give [] for a post with no place')
    text, spans = as_text(fields["text"]), list(_rows(spans, where)) if isinstance(spans, dict) else spans
    check_size(where, 0, len(spans))
    return Marked(text, [_mark(text, span, where) for span in spans], where=where)


def _rows(columns: dict[str, Any], where: str) -> Iterator[dict[str, Any]]:
    """A dataset may store a list of objects as an object of lists."""
    if not all(isinstance(column, list) for column in columns.values()) or len(set(map(len, columns.values()))) > 1:
        raise fault(where, f"{quoted(columns)} is no list of spans")
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _mark(text: str, span: Any, where: str) -> Mark:
    if isinstance(span, list) and len(span) in (2, 3):
        span = dict(zip(("start", "end", "label"), span, strict=False))
    if not isinstance(span, dict):
        raise fault(where, f'{quoted(span)} is no span such as {{"start": 8, "end": 14, "label": "LOC"}}')
    fields = _by_plain_name(span)
    start, end = _first(fields, ("start", "start_offset")), _first(fields, ("end", "end_offset"))
    label = as_text(_first(fields, ("label", "type"))).strip() or LABEL
    words = as_text(fields["text"]) if isinstance(fields.get("text"), str) else None
    if start is None and end is None and words:
        return Mark(*_only_place_of(words, text, where), label)
    if not all(_WHOLE_NUMBER.fullmatch(str(edge)) for edge in (start, end)):
        raise fault(where, f'the span {quoted(span)} needs whole numbers as "start" and "end"')
    return Mark(*checked(text, int(float(start)), int(float(end)), words, where), label)


def _only_place_of(words: str, text: str, where: str) -> tuple[int, int]:
    start = text.find(words)
    if start < 0:
        raise fault(where, f"{quoted(words)} is not in the text")
    if (again := text.find(words, start + 1)) >= 0:
        raise fault(where, f'{quoted(words)} is at {start} and at {again} in the text: give its "start" and "end"')
    return start, start + len(words)
