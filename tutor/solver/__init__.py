"""An exact solver that sees every card."""

from tutor.solver.solving import ready, solve, verdicts, warm
from tutor.solver.verdict import Verdict

__all__ = ["Verdict", "ready", "solve", "verdicts", "warm"]
