"""From notebooks to a site. Nothing here knows the games.

A notebook is read (`notebooks`) and run (`kernels`). Its cells (`cells`) make an article
(`article`), which `layout` wraps as a page. `build` does that for all of a site's `pages`.
"""
