"""`pk.design`: paint a puzzle."""
