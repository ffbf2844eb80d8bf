"""What every package says in the same way: plurals, lists and checks on arguments."""
