"""`ubongo.play`: a match, or the solo game."""
