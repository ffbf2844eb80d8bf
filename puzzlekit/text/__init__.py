"""Text that every part needs: words, checks on arguments, errors, and users' files."""
