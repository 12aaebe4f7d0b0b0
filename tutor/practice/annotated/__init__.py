"""Deals with a written note at each decision, kept as plain text files."""

from tutor.practice.annotated.deal import AnnotatedDeal
from tutor.practice.annotated.script import Step

__all__ = ["AnnotatedDeal", "Step"]
