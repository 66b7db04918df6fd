"""From an executed notebook to HTML that needs no other file. Start at `article`."""
