"""A DataFrame as the bytes of a Parquet file, and back."""

from collections.abc import Iterable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


def encode(frame: pd.DataFrame) -> bytes:
    # Delta encoding shrinks the ascending ids to almost nothing. The other columns have few
    # distinct values, which suits dictionary encoding.
    ids = [name for name in frame if name in ("game", "evening") and frame[name].dtype.kind == "i"]
    has_default_index = isinstance(frame.index, pd.RangeIndex) and frame.index.name is None
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.Table.from_pandas(frame, preserve_index=not has_default_index, nthreads=1),
        sink,
        compression="zstd",
        use_dictionary=[name for name in frame if name not in ids],
        column_encoding=dict.fromkeys(ids, "DELTA_BINARY_PACKED"),
        write_statistics=ids,
    )
    return sink.getvalue().to_pybytes()


def decode(files: Iterable[bytes], columns: list[str] | None = None) -> pd.DataFrame:
    """The rows of these files, one after another, with all their columns or only some."""
    # Arrow's threads are off: one that releases our bytes while Python exits aborts the process.
    readers = (pq.ParquetFile(pa.BufferReader(content), pre_buffer=False) for content in files)
    tables = [reader.read(columns, use_threads=False) for reader in readers]
    return pa.concat_tables(tables).to_pandas(use_threads=False)
