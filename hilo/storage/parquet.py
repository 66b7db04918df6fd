"""A table as the bytes of a Parquet file, and back."""

from collections.abc import Iterable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq


def encode(frame: pd.DataFrame) -> bytes:
    # Ids that only rise shrink to almost nothing as deltas, and small numbers in a dictionary.
    ids = [name for name in frame if name in ("game", "evening") and frame[name].dtype.kind == "i"]
    index = not isinstance(frame.index, pd.RangeIndex) or frame.index.name is not None
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.Table.from_pandas(frame, preserve_index=index, nthreads=1),
        sink,
        compression="zstd",
        use_dictionary=[name for name in frame if name not in ids],
        column_encoding=dict.fromkeys(ids, "DELTA_BINARY_PACKED"),
        write_statistics=ids,
    )
    return sink.getvalue().to_pybytes()


def decode(files: Iterable[bytes]) -> pd.DataFrame:
    # One of Arrow's threads may let go of our bytes only as Python exits, which aborts the process.
    readers = (pq.ParquetFile(pa.BufferReader(content), pre_buffer=False) for content in files)
    tables = [reader.read(use_threads=False) for reader in readers]
    return pa.concat_tables(tables).to_pandas(use_threads=False)
