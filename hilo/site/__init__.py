"""Builds a static site from notebooks. Nothing here knows the games.

Start at `build`, which takes a `model.Site` through these steps:

1. `notebooks` reads and runs each notebook, and redacts what is private.
2. `articles` converts each executed notebook to HTML twice: as a page for readers, and as its
   "working", which shows the code too.
3. `layout` frames the articles as pages, and makes the figures, previews and README beside them.
4. `folder` writes those files, and replaces only what an earlier build wrote.
"""
