"""Everything compiled: the exact solver, and the fair odds."""
