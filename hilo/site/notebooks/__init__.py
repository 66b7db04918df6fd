"""From a notebook's file to an executed notebook that may be published.

In order: `read` it, set its `parameters`, run it in a `kernel` of the `pool`, `redact` it, and
make its `downloads`. The last part of redacting is to shorten its `paths`.
"""
