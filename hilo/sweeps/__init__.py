"""Functions that play many runs to answer one question, and keep only the answer."""
