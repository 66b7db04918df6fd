"""What the reports' folded cells use to put their results into words. None of it is public.

- `words`: sentences, numbers and names.
- `widgets`: tables, attached files and links to the planner.
- `ranking`: the front page's tables and downloads.
- `seating`: the fairness page's advice on where to sit.
- `lessons`: the rules page's pictures and lists.
- `scorecard`: what the review of a real game settles.

The statistics are left to `hilo.measures`, and nothing here imports the site builder.
"""
