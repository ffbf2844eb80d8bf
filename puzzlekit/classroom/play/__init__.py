"""`puzzlekit play`: both games, for people who each have a screen. See docs/playing.md."""
