"""Pictures drawn with matplotlib: boards, cards, trees, charts and sheets to print."""
