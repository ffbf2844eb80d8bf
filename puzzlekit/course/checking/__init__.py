"""How a learner's function is run, compared and advised."""
