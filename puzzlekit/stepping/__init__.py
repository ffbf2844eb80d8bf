"""Record a call of a learner's function, step by step, for `step_through` to show."""
