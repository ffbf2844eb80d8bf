"""`ding.panel`: experiments without code."""
