"""The solver's verdicts in words. Every place that shows one takes its words from here."""

NEEDS_CARDS = "The solver has nothing to add: it needs every card, and some are not known."
SOLVER_LABEL = "Solver (has seen every card)"
#: How a sentence starts when it rests on cards that the learner has not seen.
SOLVER = "Having seen every card, the solver"

#: By ``Verdict.status``: a few words, and a mark for those who cannot tell colours apart.
VERDICT_WORDS = {"winnable": "can be won", "unwinnable": "lost", "unknown": "don't know"}
VERDICT_MARKS = {"winnable": "✓", "unwinnable": "✗", "unknown": "?"}

ALREADY_LOST = f"{SOLVER} finds that the deal is already lost, whatever you play."


def solver_finds(status: str, when: str = "from here") -> str:
    """A verdict as a sentence. ``when`` is "from here", "after it" or the like."""
    if status == "unknown":
        return f"{SOLVER} still does not know whether the deal can be won {when}."
    can = "can still" if status == "winnable" else "cannot"
    return f"{SOLVER} finds that the deal {can} be won {when}."
