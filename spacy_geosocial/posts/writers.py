"""Writing annotated posts. `docs/formats.md` describes each format."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TextIO

Annotated = dict[str, Any]
_PLACE_COLUMNS = ("name", "kind", "country", "region", "district", "lat", "lon", "radius_km", "approximate")
_CSV_HEADER = (
    *("id", "id_text", "time", "text", "hashtags", "mentions", "place_id"),
    *(f"place_{name}" if name in ("name", "kind") else name for name in _PLACE_COLUMNS),
    *("confidence", "relation", "in_area", "analysis", "source"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠", "'")

to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_jsonl(file: TextIO, records: Iterable[Annotated]) -> None:
    file.writelines(to_json(record) + "\n" for record in records)


def write_csv(file: TextIO, records: Iterable[Annotated]) -> None:
    """A row for each post, with the place that it is about spelt out."""
    file.write("\ufeff")  # without it, Excel reads UTF-8 as the system's code page
    # Every cell of text is quoted, so a spreadsheet that splits on semicolons finds no formula inside one.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_CSV_HEADER)
    for record in records:
        analysis = record["analysis"]
        focus = analysis.get("focus")
        best: dict[str, Any] = next((found for found in analysis["places"] if focus and found["place"] == focus), {})
        place = best.get("place", {})
        cells = [
            *(record["id"], f"id {record['id']}", record["time"], record["text"]),
            " ".join(tag["text"] for tag in analysis.get("hashtags", ())),
            "; ".join(mention["text"] for mention in analysis["places"]),
            *(place.get(name) for name in ("id", *_PLACE_COLUMNS)),
            *(best.get(name) for name in ("confidence", "relation", "in_area")),
            *(to_json(analysis), to_json(record["source"])),
        ]
        writer.writerow(map(inert, cells))


def inert(cell: Any) -> Any:
    """A spreadsheet would run a cell that begins like a formula."""
    # A leading mark of its own is doubled, so that `from_csv_row` can tell.
    is_formula = isinstance(cell, str) and (
        cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS)
    )
    return f"'{cell}" if is_formula else cell


def from_csv_row(row: dict[str, Any]) -> Annotated | None:
    """The record that `write_csv` made a row from, or None if it is no such row."""
    if tuple(row) != _CSV_HEADER:
        return None
    try:
        parts = {name: json.loads(row[name]) for name in ("source", "analysis")}
    except (ValueError, TypeError):
        return None
    return {
        "id": row["id_text"].removeprefix("id "),
        "time": row["time"],
        "text": row["text"].removeprefix("'"),
        **parts,
    }


def write_geojson(file: TextIO, records: Iterable[Annotated]) -> None:
    file.write('{"type": "FeatureCollection", "features": [')
    features = (feature for record in records for feature in _features(record))
    file.writelines(("," if number else "") + "\n" + to_json(feature) for number, feature in enumerate(features))
    file.write("\n]}\n")


def _features(record: Annotated) -> Iterator[dict[str, Any]]:
    """One for each mention. A post with none, and a mention with no place, have no geometry but are kept."""
    for mention in record["analysis"]["places"] or [{}]:
        place = mention.get("place") or {}
        properties = {
            **{name: record[name] for name in ("id", "time", "text")},
            "mention": mention.get("text"),
            **{name: mention.get(name) for name in ("start", "end", "score", "confidence", "relation", "in_area")},
            "place_id": place.get("id"),
            **{name: place.get(name) for name in _PLACE_COLUMNS if name not in ("lat", "lon")},
            "source": record["source"],
        }
        point = {"type": "Point", "coordinates": [place["lon"], place["lat"]]} if place else None
        yield {"type": "Feature", "geometry": point, "properties": properties}


WRITERS: dict[str, Callable[[TextIO, Iterable[Annotated]], None]] = {
    "jsonl": write_jsonl,
    "csv": write_csv,
    "geojson": write_geojson,
}
