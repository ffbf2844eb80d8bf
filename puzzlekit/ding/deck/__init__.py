"""The 81 cards, and the condition that is printed on each."""
