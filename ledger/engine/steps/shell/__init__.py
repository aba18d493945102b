"""A shell line, read as bash would run it."""
