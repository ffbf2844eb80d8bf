"""A teacher's own exercises, as they run in a notebook."""
