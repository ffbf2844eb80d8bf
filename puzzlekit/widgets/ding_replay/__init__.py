"""`ding.replay`: a finished game, step by step."""
