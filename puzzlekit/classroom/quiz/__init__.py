"""A short test in a different version for each pupil: made from a seed, and marked from its key."""
