"""The ladder of built-in rivals. Each sees only its own view, and none is quicker than another."""
