"""What a teacher runs. A learner's notebook imports none of it."""
