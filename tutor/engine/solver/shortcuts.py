"""The rules as the compiled search reads them, and which shortcuts are sound under each.

docs/solver.md gives the arguments in full. The tests switch each shortcut on where it does not
belong, and see a wrong verdict.
"""

from tutor.rules import Rules

DRAW_THREE = 1 << 0
TAKE_BACK = 1 << 1
#: Without this, the search forgets which twin a run lies on, since it can shift to the other.
WHOLE_RUNS = 1 << 2
RULE_FLAGS = DRAW_THREE | TAKE_BACK | WHOLE_RUNS

#: A pile card stays in the pile until a column card needs it. In draw 1 with unlimited trips it
#: can be had at any time, and taking it changes nothing for the other pile cards.
FREE_PILE = 1 << 3
#: A column card goes home at once if whatever could lie on it could go home instead: the other
#: colour is within two ranks and its own within three. Holds under all rules.
SAFE_HOME = 1 << 4
#: The same once both cards that could lie on it are home. With take-back they might come back.
UNNEEDED_HOME = 1 << 5
#: Those two for any pile card in reach. In draw 3 that shifts the triples, and with limited trips
#: it passes other cards by.
SAFE_FROM_PILE = 1 << 6
#: Any placed card goes home at once. With take-back and split runs that can always be undone.
EAGER_HOME = 1 << 7
#: The two proofs of loss from an easier game. Both hold under all rules.
OUTLINE = 1 << 8
DEAD_ENDS = 1 << 9


def flags_for(rules: Rules) -> int:
    """The flags of these rules, with every shortcut that cannot lose a win under them."""
    flags = SAFE_HOME | OUTLINE | DEAD_ENDS
    flags |= DRAW_THREE if rules.draw == 3 else 0
    flags |= TAKE_BACK if rules.take_back else UNNEEDED_HOME
    flags |= 0 if rules.split_runs else WHOLE_RUNS
    if rules.open_pile:
        flags |= FREE_PILE | SAFE_FROM_PILE
    if rules.take_back and rules.split_runs:
        flags |= EAGER_HOME
    return flags
