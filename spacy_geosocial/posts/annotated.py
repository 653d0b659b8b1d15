"""What `annotate` wrote, as the posts that it was made from."""

from typing import Any

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.posts.post import ANALYSIS_VERSION, PLAIN_FACTS, Post, Reference
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import Bad, Skip
from spacy_geosocial.posts.values import Fields, as_id, as_name, as_object, as_reference, as_text
from spacy_geosocial.posts.writers import from_csv_row, to_json
from spacy_geosocial.posts.writers.columns import JSON_COLUMNS

_NO_SECTIONS = to_json({"version": ANALYSIS_VERSION})
_OWN_FIELDS = {*PLAIN_FACTS, *"id text time geotag box repost_of reply_to mentions source analysis".split()}


def read_record(fields: Fields, reading: Reading) -> Post | Skip | Bad | None:
    is_row = "mention_number" in fields and "geotag_approximate" in fields
    if not (is_row or "analysis" in fields) or (reading.names_columns and _names_other_columns(reading)):
        return None
    return _read_row(fields, reading) if is_row else _post(fields, reading)


def _names_other_columns(reading: Reading) -> bool:
    return any(name and name.casefold() != role for role, name in reading.wanted._asdict().items())


def _read_row(row: Fields, reading: Reading) -> Post | Skip | Bad:
    """Of CSV, Parquet or GeoJSON. With a row for each mention, there are no sections."""
    cells = {name: to_json(row[name]) for name in JSON_COLUMNS if name in row and not isinstance(row[name], str)}
    record = from_csv_row({"analysis": _NO_SECTIONS} | row | cells)
    if not (post := record and _post(record, reading)):
        return Bad(reading.line, "its added, analysis or source cell is damaged, as by a spreadsheet", row)
    previous, reading.latest_id = reading.latest_id, post.id
    if "analysis" not in row and previous == post.id and as_id(row["mention_number"]) not in ("", "1"):
        return Skip("further mention of a post")
    return post


def _post(record: Fields, reading: Reading) -> Post | None:
    analysis = as_object(record.get("analysis"))
    if type(analysis.get("version")) is not int or "text" not in record:
        return None
    if analysis["version"] > ANALYSIS_VERSION:
        raise GeosocialError(f"line {reading.line} is in a newer format: upgrade spacy_geosocial")
    reading.format = "annotated"
    geotag, mentions = as_object(record.get("geotag")), record.get("mentions")
    box = reading.box(record.get("box"))
    plain: dict[str, Any] = {name: as_name(record[name]) for name in PLAIN_FACTS if name in record}
    return Post(
        as_text(record.get("id")),
        as_text(record["text"]),
        reading.time(record.get("time")),
        as_object(record.get("source")),
        analysis,
        {name: value for name, value in record.items() if name not in _OWN_FIELDS},
        geotag=None if box and geotag.get("approximate") else reading.point(geotag.get("lat"), geotag.get("lon")),
        box=box,
        repost_of=_reference(record.get("repost_of")),
        reply_to=_reference(record.get("reply_to")),
        mentions=tuple(map(as_text, mentions)) if type(mentions) is list else (),
        **plain,
    )


def _reference(value: Any) -> Reference | None:
    return (
        (as_reference(value.get("id"), value.get("author")) or Reference(None, None)) if type(value) is dict else None
    )
