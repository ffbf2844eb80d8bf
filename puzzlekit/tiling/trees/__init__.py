"""Search trees: the kit's own, a learner's, and their sizes."""
