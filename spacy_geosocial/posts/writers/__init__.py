"""Writing annotated posts. `docs/formats.md` describes each format."""

from collections.abc import Iterable
from pathlib import Path

from spacy.util import minibatch

from spacy_geosocial.errors import GeosocialError
from spacy_geosocial.files import whole_file
from spacy_geosocial.posts.writers.base import Writer
from spacy_geosocial.posts.writers.columns import Annotated, to_json, utf8
from spacy_geosocial.posts.writers.docbin import DocBinWriter, from_doc
from spacy_geosocial.posts.writers.parquet import ParquetWriter
from spacy_geosocial.posts.writers.text import CsvWriter, GeoJsonWriter, JsonlWriter, from_csv_row, inert

__all__ = [
    "Annotated",
    "Writer",
    "from_csv_row",
    "from_doc",
    "inert",
    "to_json",
    "utf8",
    "write_records",
    "writer_for",
]

_WRITERS: dict[str, type[Writer]] = {
    "jsonl": JsonlWriter,
    "csv": CsvWriter,
    "geojson": GeoJsonWriter,
    "parquet": ParquetWriter,
    "spacy": DocBinWriter,
}
_OTHER_SUFFIXES = {"ndjson": "jsonl", "pq": "parquet"}


def writer_for(path: Path | None, format: str | None = None, per_mention: bool = False, source: bool = True) -> Writer:
    """The format that is named, else that of the path's ending, else JSONL."""
    name = format or (path.suffix[1:].lower() if path else "jsonl")
    name = _OTHER_SUFFIXES.get(name, name)
    if name not in _WRITERS:
        if format:
            raise GeosocialError(f"there is no format {format!r}; choose from {', '.join(_WRITERS)}")
        raise GeosocialError(f"{path} does not end in .{', .'.join(_WRITERS)}: rename it, or give --format")
    return _WRITERS[name](per_mention, source)


def write_records(
    records: Iterable[Annotated],
    path: Path | str,
    format: str | None = None,
    *,
    per_mention: bool = False,
    source: bool = True,
) -> None:
    """The file appears whole or not at all."""
    writer = writer_for(Path(path), format, per_mention, source)
    with whole_file(Path(path)) as scratch, scratch.open("wb") as file:
        writer.write(map(writer.piece, minibatch(records, 500)), file, scratch.parent)
