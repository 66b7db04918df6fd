"""What the reports' folded cells use to word their results. None of it is public.

It decides nothing, which is the measures' job, and knows nothing of the site builder.
"""
