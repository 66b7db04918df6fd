"""A run: from the arguments of `simulate`, through the engine, to pandas tables.

simulate: the public functions. Start with this one.
plan: what to play, checked, and the calls to the engine that play it.
batches: how many games the engine plays at once.
tables: the engine's arrays as DataFrames.
in_memory: plays a plan and keeps its tables in memory, which is the default.
on_disk: plays it into a folder instead, for `out=` and `cache=`.
same_run: checks that what an `out=` folder already holds is the run asked for.
run, description: the `Run` that comes back, and its record of what was played.
data: the notebooks' cache folder.
"""
