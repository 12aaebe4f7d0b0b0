"""Several players on the same deals, and who wins more."""

from tutor.experiments.comparison.results import Comparison
from tutor.experiments.comparison.running import compare

__all__ = ["Comparison", "compare"]
