"""Lines of code to put in order."""
