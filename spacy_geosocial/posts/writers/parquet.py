from collections.abc import Sequence
from datetime import datetime
from typing import Any, BinaryIO

from spacy.tokens import Doc

from spacy_geosocial.errors import needing_extra
from spacy_geosocial.posts.writers.base import AssemblingWriter, framed, frames
from spacy_geosocial.posts.writers.columns import Annotated, utf8

GROUP_BYTES = 32 * 2**20  # before compression; one group of rows is in memory at a time


class ParquetWriter(AssemblingWriter):
    name = "parquet"
    is_table = True

    def __init__(self, per_mention: bool = False, source: bool = True) -> None:
        super().__init__(per_mention, source)
        with needing_extra("parquet", "Parquet"):
            import pyarrow as pa
        types = {str: pa.string(), int: pa.int32(), float: pa.float64(), bool: pa.bool_()}
        types[datetime] = pa.timestamp("us", "UTC")
        self._schema = pa.schema([(name, types[kind]) for name, kind in self.columns.items()])

    def piece(self, records: Sequence[Annotated], docs: Sequence[Doc] = ()) -> bytes:
        import pyarrow as pa

        rows = self._rows(records)
        columns = [_stored(kind, [row.get(name) for row in rows]) for name, kind in self.columns.items()]
        return framed(pa.record_batch(columns, schema=self._schema).serialize().to_pybytes()) if rows else b""

    def assemble(self, pieces: BinaryIO, file: BinaryIO) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        with pq.ParquetWriter(file, self._schema, compression="zstd") as parquet:
            group, size = [], 0
            for piece in frames(pieces):
                group.append(pa.ipc.read_record_batch(piece, self._schema))
                size += len(piece)
                if size >= GROUP_BYTES:
                    parquet.write_table(pa.Table.from_batches(group))
                    group, size = [], 0
            if group:
                parquet.write_table(pa.Table.from_batches(group))


def _stored(kind: type, values: list[Any]) -> list[Any]:
    convert = {str: utf8, datetime: datetime.fromisoformat}.get(kind)
    return [None if value is None else convert(value) for value in values] if convert else values
