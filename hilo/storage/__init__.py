"""Runs and results on disk. It stores the tables that it is given, and plays nothing.

manifest, parquet, format_1: the saved format.
folder: reads a saved run, and checks that it is whole.
writer, lock: write one, so that an interruption loses nothing.
cache, cache_key, source_hash: the cache behind `cache=`.
"""
