"""A DataFrame as the bytes of a Parquet file, and back."""

from collections.abc import Iterable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

_MAGIC = b"PAR1"


def encode(frame: pd.DataFrame) -> bytes:
    # Delta encoding shrinks the ascending ids to almost nothing. The other columns have few
    # distinct values, which suits dictionary encoding.
    ids = [name for name in frame if name in ("game", "evening") and frame[name].dtype.kind == "i"]
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.Table.from_pandas(frame, preserve_index=not has_default_index(frame), nthreads=1),
        sink,
        compression="zstd",
        use_dictionary=[str(name) for name in frame if name not in ids],
        column_encoding=dict.fromkeys(ids, "DELTA_BINARY_PACKED"),
        write_statistics=ids,
    )
    return sink.getvalue().to_pybytes()


def is_parquet(content: bytes) -> bool:
    """Whether these bytes start and end as a Parquet file does, which one cut short does not."""
    return content.startswith(_MAGIC) and content.removeprefix(_MAGIC).endswith(_MAGIC)


def has_default_index(frame: pd.DataFrame) -> bool:
    """Whether the index is the one that pandas gives by itself: 0, 1, 2 and so on, with no name."""
    index = frame.index
    is_unnamed_range = isinstance(index, pd.RangeIndex) and index.name is None
    return is_unnamed_range and index.equals(pd.RangeIndex(len(frame)))


def decode(files: Iterable[bytes], columns: list[str] | None = None) -> pd.DataFrame:
    """The rows of these files, one after another, with all their columns or only some."""
    # Arrow's threads are off: one that releases our bytes while Python exits aborts the process.
    readers = (pq.ParquetFile(pa.BufferReader(content), pre_buffer=False) for content in files)
    tables = [reader.read(columns, use_threads=False) for reader in readers]
    return pa.concat_tables(tables).to_pandas(use_threads=False)
