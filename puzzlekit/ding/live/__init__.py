"""A learner against bots, in real time."""
