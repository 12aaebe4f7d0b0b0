"""What each habit and each rule is worth, from runs that ship with the package."""

from tutor.experiments.evidence.findings import Evidence, evidence

__all__ = ["Evidence", "evidence"]
