"""The solver's verdicts in words. Every place that shows one takes its words from here."""

from tutor.words.grammar import count

NEEDS_CARDS = "The solver has nothing to add: it needs every card, and some are not known."
SOLVER_LABEL = "Solver (has seen every card)"
#: How a sentence starts when it rests on cards that the learner has not seen.
SOLVER = "Having seen every card, the solver"

#: By ``Verdict.status``: a few words, and a mark for those who cannot tell colours apart.
VERDICT_WORDS = {"winnable": "can be won", "unwinnable": "lost", "unknown": "don't know"}
VERDICT_MARKS = {"winnable": "✓", "unwinnable": "✗", "unknown": "?"}
#: The mark and the answer to "Can this still be won?"
CAN_BE_WON = {
    "winnable": (VERDICT_MARKS["winnable"], "Yes"),
    "unwinnable": (VERDICT_MARKS["unwinnable"], "No"),
    "unknown": (VERDICT_MARKS["unknown"], "Not sure"),
    "needs cards": (VERDICT_MARKS["unknown"], "Not without knowing every card"),
}

NO_WAY_BACK = "The solver found no earlier point from which this deal can be won."
LOST_BY_THIS_MOVE = f"{SOLVER} finds that the deal can be won now, but not after this move."
ALREADY_LOST = f"{SOLVER} finds that the deal is already lost, whatever you play."
LOST_FROM_THE_START = f"{SOLVER} has checked every line from the start, and none wins."
WINNABLE_FROM_THE_START = f"{SOLVER} finds that the deal could be won from the start."
FOUND_A_WIN = f"{SOLVER} has found a way to win from here."
NEEDS_NO_UNDO = f"{SOLVER} can still win from here, so you need no undo."
LINE_SHOWN = f"{SOLVER} wins by the line under the cards."

#: Why a verdict is "unknown".
UNKNOWN_CARDS = "The solver needs the cards: it cannot search while some of them are unknown."
CANCELLED = "The search was cancelled."
#: The cause of a loss that has no knot.
STUCK = "No moves can turn a hidden card, show a new pile card or get more cards home."
NO_KNOT = "It has checked every line, but finds no small knot of cards to blame."
ALL_HOME = "Won: every card is home."


def out_of_budget(limit: str) -> str:
    """``limit`` is "nodes" or "seconds"."""
    return f"The solver stopped before it found a win or proved a loss. Give it more {limit}."


def winnable_in(moves: int) -> str:
    length = "one move" if moves == 1 else count(moves, "move")
    return f"Winnable. The solver, which sees every card, wins from here in {length}."


def not_winnable(status: str, cause: str | None) -> str:
    """A verdict of "unwinnable" or "unknown", with its cause."""
    proof = "The solver, which sees every card, has checked every line, and none wins."
    return f"{status.capitalize()}. {cause or proof}"


def solver_finds(status: str, when: str = "from here") -> str:
    """A verdict as a sentence. ``when`` is "from here", "after it" or the like."""
    if status == "unknown":
        return f"{SOLVER} still does not know whether the deal can be won {when}."
    can = "can still" if status == "winnable" else "cannot"
    return f"{SOLVER} finds that the deal {can} be won {when}."


def against_the_habits(winning_move: str) -> str:
    return (
        f"Habits and solver disagree. {SOLVER} finds that the first move loses, and that you can "
        f"still win if you {winning_move}. The habits go only by the cards that you have seen."
    )


def has_a_win(moves: int) -> str:
    return f"{SOLVER} has a win in {count(moves, 'move')}. A shorter one may exist."


def wins_by(moves: int, start: str) -> str:
    return f"{SOLVER} wins in {count(moves, 'move')}. To start: {start}."


def wins_after_undo(moves: int, number: int, chosen: str) -> str:
    return (
        f"{SOLVER} can win if you undo {count(moves, 'move')}, to just before move {number}, "
        f"when you chose to {chosen}."
    )


def lost_by_move(number: int, words: str) -> str:
    return f"{SOLVER} wins before move {number} ({words}), and finds no win after it."


def partly_proved(winnable: int | None, lost: int | None) -> str:
    """After how many moves a game is proved winnable and lost, when the two do not meet."""
    proved = [
        f"wins {_after(winnable)}" if winnable is not None else "",
        f"finds that nothing wins {_after(lost)}" if lost is not None else "",
    ]
    if known := " and ".join(filter(None, proved)):
        return f"{SOLVER} {known}. For the rest it ran out of time."
    return f"{SOLVER} ran out of time."


def _after(played: int) -> str:
    return f"after move {played}" if played else "from the start"
