"""Ways to practise: puzzles, annotated deals, drills and progress."""
