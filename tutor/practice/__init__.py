"""Ways to practise: puzzles, annotated deals, drills, progress and experiments."""
