"""Many games among bots, and what can be said about them."""
