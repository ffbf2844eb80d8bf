"""`pk.play`: solve a puzzle by hand."""
