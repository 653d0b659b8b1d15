"""A record as the flat rows of CSV, Parquet and GeoJSON, and back. `docs/formats.md` describes each column."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import pydantic_core

from spacy_geosocial.posts.post import PLAIN_FACTS

Annotated = dict[str, Any]
Row = dict[str, Any]

_SIDES = ("west", "south", "east", "north")
_REFERENCES = ("repost_of", "reply_to")
_OWN_FIELDS = frozenset(
    {"id", "time", "text", *PLAIN_FACTS, "geotag", "box", *_REFERENCES, "mentions", "source", "analysis"}
)
_OF_MENTION = {"start": int, "end": int, "score": float, "confidence": float, "relation": str, "in_area": str}
_OF_PLACE = {
    **dict.fromkeys(("place_id", "place_name", "place_kind", "country", "region", "district"), str),
    **dict.fromkeys(("lat", "lon", "radius_km"), float),
    "approximate": bool,
}
_COLUMNS: dict[str, type] = {
    **{"id": str, "time": datetime, "text": str, "class": str, "class_score": float, "hashtags": str, "places": str},
    **{"mention_number": int, "mention": str, **_OF_MENTION, **_OF_PLACE},
    **dict.fromkeys(PLAIN_FACTS, str),
    **{"geotag_lat": float, "geotag_lon": float, "geotag_approximate": bool},
    **{f"box_{side}": float for side in _SIDES},
    **{f"{reference}_{part}": str for reference in _REFERENCES for part in ("id", "author")},
    "mentions": str,
}
_PLACE_FIELDS = [(name, name.removeprefix("place_")) for name in _OF_PLACE]
JSON_COLUMNS = ("added", "analysis", "source")
LIST_MARK = "; "


def json_bytes(value: Any) -> bytes:
    """NaN and Infinity are no JSON, so they go as text."""
    try:
        return pydantic_core.to_json(value, inf_nan_mode="strings", fallback=str)
    except ValueError:  # half a surrogate pair, which only the slower library takes
        finite = json.loads(json.dumps(value, default=str), parse_constant=str)
        return utf8(json.dumps(finite, ensure_ascii=False, separators=(",", ":")))


def to_json(value: Any) -> str:
    return json_bytes(value).decode()


def utf8(text: str) -> bytes:
    """Half a surrogate pair in a user's JSON cannot be encoded; its backslash form is the JSON that it came as."""
    return text.encode(errors="backslashreplace")


def columns_of(per_mention: bool, source: bool) -> dict[str, type]:
    """Each column's name and type. They never depend on what the posts hold."""
    return _COLUMNS | {name: str for name in JSON_COLUMNS if not per_mention and (source or name != "source")}


def post_row(record: Annotated) -> Row:
    """With the place that the post is about spelt out."""
    analysis = record["analysis"]
    focus, mentions = analysis.get("focus"), enumerate(analysis.get("places", ()), 1)
    about = next((_of_mention(*pair) for pair in mentions if focus and pair[1].get("place") == focus), {})
    parts = added_fields(record), analysis, record.get("source")
    return of_post(record) | about | dict(zip(JSON_COLUMNS, map(to_json, parts), strict=True))


def mention_rows(record: Annotated) -> Iterator[Row]:
    if mentions := record["analysis"].get("places"):
        post = of_post(record)
        yield from (post | _of_mention(*numbered) for numbered in enumerate(mentions, 1))


def added_fields(record: Annotated) -> dict[str, Any]:
    return {name: value for name, value in record.items() if name not in _OWN_FIELDS}


def of_post(record: Annotated) -> Row:
    analysis = record["analysis"]
    row = {name: record.get(name) for name in ("id", "time", "text", *PLAIN_FACTS)}
    row["hashtags"] = " ".join(tag["text"] for tag in analysis.get("hashtags", ())) or None
    row["places"] = LIST_MARK.join(mention["text"] for mention in analysis.get("places", ())) or None
    row["mentions"] = LIST_MARK.join(record.get("mentions", ())) or None
    if classes := analysis.get("classes"):
        row["class"], row["class_score"] = classes["label"], classes["scores"].get(classes["label"])
    if geotag := record.get("geotag"):
        row |= {f"geotag_{name}": value for name, value in ({"approximate": False} | geotag).items()}
    if box := record.get("box"):
        row |= {f"box_{side}": degrees for side, degrees in zip(_SIDES, box, strict=True)}
    for reference in _REFERENCES:
        if other := record.get(reference):
            # With neither an id nor an author, the post is a repost all the same.
            row[f"{reference}_id"], row[f"{reference}_author"] = other["id"], other["author"]
            if not any(other.values()):
                row[f"{reference}_author"] = "?"
    return row


def _of_mention(number: int, mention: dict[str, Any]) -> Row:
    row = {"mention_number": number, "mention": mention["text"], **{name: mention.get(name) for name in _OF_MENTION}}
    if place := mention.get("place"):
        row |= {name: place.get(field) for name, field in _PLACE_FIELDS}
    return row


def record_of(row: Row) -> Annotated:
    """The inverse of `post_row`. Numbers and truth values may be text, and a column of the user's own is kept."""
    record = {"id": row["id"], "time": row["time"] or None, "text": row["text"] or ""}
    record |= {name: row[name] for name in PLAIN_FACTS if row.get(name)}
    if row.get("geotag_lat") not in (None, ""):
        record["geotag"] = {"lat": float(row["geotag_lat"]), "lon": float(row["geotag_lon"])}
        if str(row["geotag_approximate"]).lower() == "true":
            record["geotag"]["approximate"] = True
    if row.get("box_west") not in (None, ""):
        record["box"] = [float(row[f"box_{side}"]) for side in _SIDES]
    for reference in _REFERENCES:
        post_id, author = row.get(f"{reference}_id"), row.get(f"{reference}_author")
        if post_id or author:
            record[reference] = {"id": post_id or None, "author": None if author in ("", "?") else author}
    if row.get("mentions"):
        record["mentions"] = row["mentions"].split(LIST_MARK)
    parts = {name: json.loads(row[name]) for name in JSON_COLUMNS if name in row}
    own = {name: value for name, value in row.items() if name not in _COLUMNS and name not in JSON_COLUMNS}
    record |= (parts.get("added") or {}) | own
    return record | {name: parts[name] for name in ("source", "analysis") if parts.get(name) is not None}
