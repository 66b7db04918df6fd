"""From an executed notebook to HTML that needs no other file. Start at `article`.

LaTeX is drawn in `markdown`, and `local_files` decides which of the author's files are published.
"""
