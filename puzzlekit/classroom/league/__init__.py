"""`puzzlekit league`: a class's bots or solvers, ranked and shown. See docs/league.md."""
