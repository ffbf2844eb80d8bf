"""`ding.play`: a game against bots."""
