"""What the reports' folded cells use to put their results into words. None of it is public.

- `words`: sentences, numbers and names.
- `widgets`: tables, attached files and links to the planner.
- `ranking`: the front page's tables and downloads.
- `lessons`: the rules page's pictures and lists.

The statistics are left to `hilo.measures`, and nothing here imports the site builder.
"""
