"""Several players on the same deals, and who wins more."""

from tutor.practice.comparison.results import Comparison
from tutor.practice.comparison.running import compare

__all__ = ["Comparison", "compare"]
