"""Parquet, a row group at a time."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyarrow import parquet

from roleplay.exchange.outlet import Outlet
from roleplay.exchange.rows import COLUMNS, ExportedRow, batches

ROW_GROUP_SIZE = 10_000
GIVEN = pa.schema(COLUMNS)
WRITTEN = pa.schema({**COLUMNS, "created_at": pa.timestamp("us", "UTC")})


def write_parquet(rows: Iterable[ExportedRow]) -> Iterator[bytes]:
    outlet = Outlet()
    with parquet.ParquetWriter(outlet, WRITTEN) as writer:
        for records in batches((row.record for row in rows), ROW_GROUP_SIZE):
            writer.write_table(pa.Table.from_pylist(records, GIVEN).cast(WRITTEN))
            records.clear()
            yield outlet.take()
    yield outlet.take()
