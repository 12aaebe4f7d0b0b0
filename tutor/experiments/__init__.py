"""Experiments: strategies compared on the same deals, and the evidence that lessons show."""
