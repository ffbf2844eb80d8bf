"""Pictures of DING! cards, games and results."""
