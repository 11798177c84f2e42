"""Parquet tables."""

import io
from collections.abc import Iterator

from sc_core.corpus.files import MAX_FILE_BYTES, File, Unreadable, check_size
from sc_core.corpus.readers import records
from sc_core.corpus.source import Reading

_ROWS_AT_ONCE = 200


def claims(file: File) -> bool:
    return file.suffix == ".parquet"


def tables(file: File, reading: Reading) -> Iterator[records.Table]:
    yield records.Table(str(file.path), _records(file))


def _records(file: File) -> records.Records:
    import pyarrow.parquet

    try:
        # In nanoseconds, the default, a time before 1677 wraps around.
        table = pyarrow.parquet.ParquetFile(
            io.BytesIO(file.data()), coerce_int96_timestamp_unit="ms"
        )
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        check_size(file.path.name, sum(group.total_byte_size for group in groups), MAX_FILE_BYTES)
        rows = (row for batch in table.iter_batches(_ROWS_AT_ONCE) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"{file.path}, row {number}", records.as_record(row)
    except (pyarrow.ArrowException, OSError) as error:
        raise Unreadable(file.path, "it is not a readable Parquet file") from error
