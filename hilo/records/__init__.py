"""Games that people really played.

A record is read as a `sheet` of rows, which are understood as `games`. The engine then plays those
again (`replay`), every choice that was open is weighed (`weigh`), and `review` tabulates that.
"""
