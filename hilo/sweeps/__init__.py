"""Functions that play many runs to answer one question, and keep only the answer.

sweep, brutality, fairness, seat_bias: the public functions of those names.
advantage: `advantage` and `compare_players`.
variants: reads their `variants` argument.
gather: does the work that the cache lacks, on workers if there is enough of it.
sharing: lets one play of the cards serve several rule sets.
"""
