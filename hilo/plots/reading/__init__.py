"""From a DataFrame to what a chart shows: which columns to draw, and what to call them."""
