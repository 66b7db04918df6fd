"""Runs and results on disk: the saved format, safe writing, and the cache."""
