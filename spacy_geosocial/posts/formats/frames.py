"""Tables whose cells have types: Parquet files, pandas frames and Hugging Face datasets."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date, time
from functools import partial
from typing import IO, Any

from spacy_geosocial.errors import GeosocialError, needing_extra
from spacy_geosocial.posts.formats.table_rows import distinct
from spacy_geosocial.posts.objects import read_objects
from spacy_geosocial.posts.reading import Reading
from spacy_geosocial.posts.records import MAX_NESTING, MAX_RECORD_CHARACTERS, Damaged, Item, Record, Source

ROWS_AT_ONCE = 1000
_AS_THEY_ARE = {str, int, bool, type(None)}
# As NumPy, pandas and Arrow name them, with the first whole number that stands for two.
_NARROW_FLOATS = {re.compile(r"float32|float\b", re.IGNORECASE): 2**24, re.compile("float16|halffloat"): 2**11}


def plain(value: Any, depth: int = 0) -> Any:
    """The value as JSON can hold it."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, date | time):
        return value.isoformat()
    if depth > MAX_NESTING:
        raise GeosocialError(f"a cell is nested more than {MAX_NESTING} deep")
    if isinstance(value, dict):
        return {str(key): plain(inner, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner, depth + 1) for inner in value]
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return plain(value.tolist(), depth + 1) if hasattr(value, "tolist") else str(value)


def _marked(cells: list[Any], dtype: Any) -> list[Any]:
    """A number that its type has rounded is written as a spreadsheet writes one, so that it passes for no id."""
    for kind, limit in _NARROW_FLOATS.items():
        if kind.match(str(dtype)):
            return [f"{cell:.8E}" if type(cell) is float and limit <= cell < math.inf else cell for cell in cells]
    return cells


def _read_batches(batches: Iterable[dict[str, list[Any]]], reading: Reading) -> Iterator[Item]:
    def rows() -> Iterator[dict[str, Any]]:
        for batch in batches:
            reading.has_dotted_names = any("." in name for name in batch)
            columns = [
                cells if set(map(type, cells)) <= _AS_THEY_ARE else map(plain, cells) for cells in batch.values()
            ]
            yield from (dict(zip(batch, row, strict=True)) for row in zip(*columns, strict=True))

    return read_objects((Record(number, row) for number, row in enumerate(rows(), 1)), reading)


def sources_of(table: Any) -> list[Source]:
    if hasattr(table, "iloc"):
        frame = table.to_frame(table.name or "text") if table.ndim == 1 else table
        return [Source("the frame", partial(_read_frame, frame))]
    splits = table if isinstance(table, dict) else {"dataset": table}
    return [Source(f"the {name}", partial(_read_dataset, split)) for name, split in splits.items()]


def _read_frame(frame: Any, reading: Reading) -> Iterator[Item]:
    reading.format = "pandas"
    # A named index, or one of times, is a column.
    levels = {name: level for level, name in enumerate(frame.index.names) if name is not None}
    levels = levels or ({"time": 0} if frame.index.dtype.kind == "M" else {})
    levels = {name: level for name, level in levels.items() if name not in frame.columns}
    names = distinct([str(name) for name in (*levels, *frame.columns)])

    def batch(part: Any) -> dict[str, list[Any]]:
        columns = (*map(part.index.get_level_values, levels.values()), *(cells for _, cells in part.items()))
        return {name: _marked(cells.tolist(), cells.dtype) for name, cells in zip(names, columns, strict=True)}

    return _read_batches(
        (batch(frame.iloc[at : at + ROWS_AT_ONCE]) for at in range(0, len(frame), ROWS_AT_ONCE)), reading
    )


def _read_dataset(dataset: Any, reading: Reading) -> Iterator[Item]:
    reading.format = "datasets"
    dtypes = {name: getattr(feature, "dtype", "") for name, feature in (dataset.features or {}).items()}
    batches = dataset.with_format(None).iter(ROWS_AT_ONCE)
    return _read_batches(({name: _marked(it[name], dtypes.get(name)) for name in it} for it in batches), reading)


def read_parquet(file: IO[bytes], reading: Reading) -> Iterator[Item]:
    with needing_extra("parquet", "reading Parquet"):
        import pyarrow as arrow
        from pyarrow.parquet import ParquetFile

    def cells(column: Any) -> list[Any]:
        if arrow.types.is_timestamp(column.type):  # Python has no nanoseconds, and takes long over zones
            column = column.cast(arrow.timestamp("us", column.type.tz and "UTC"), safe=False).cast(arrow.string())
        return _marked(column.to_pylist(), column.type)

    def batches() -> Iterator[dict[str, list[Any]]]:
        try:
            # With a buffer, a row group is read a page at a time.
            table = ParquetFile(file, buffer_size=1 << 16, pre_buffer=False)
            names = distinct(table.schema_arrow.names)
            for number in range(table.num_row_groups):
                group = table.metadata.row_group(number)
                if (row_size := group.total_byte_size // (group.num_rows or 1)) > MAX_RECORD_CHARACTERS:
                    raise GeosocialError(f"its rows are over the limit of {MAX_RECORD_CHARACTERS:,} bytes")
                rows = min(ROWS_AT_ONCE, MAX_RECORD_CHARACTERS // max(row_size, 1))
                for batch in table.iter_batches(rows, [number], use_threads=False):
                    reading.bytes_read = file.tell()
                    yield dict(zip(names, map(cells, batch.columns), strict=True))
        except GeosocialError:
            raise
        except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
            raise Damaged("the Parquet data is cut off or damaged") from error

    reading.format = "parquet"
    return _read_batches(batches(), reading)
