"""`step_through`: a learner's own code, with its stack, board and tree of calls."""
