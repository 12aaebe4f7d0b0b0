"""An exact solver that sees every card."""

from tutor.engine.solver.solving import ready, solve, verdicts, warm
from tutor.engine.solver.verdict import Verdict

__all__ = ["Verdict", "ready", "solve", "verdicts", "warm"]
