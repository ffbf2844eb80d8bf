"""Mark a class with the same checks that the pupils saw."""
