"""`ding.play` and `ding.replay`: a game against bots, and a game step by step."""
