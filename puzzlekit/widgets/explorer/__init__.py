"""`pk.explore`: step through a search tree."""
