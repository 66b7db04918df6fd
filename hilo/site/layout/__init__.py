"""From articles to files: a page's `frame`, `figures` and `preview`, and the site's `readme`."""
