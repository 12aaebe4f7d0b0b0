"""What each thing that a player notices is worth, when a play-out picks its next plan."""

from tutor.engine.odds.encoding import LIMITED, THREE

#: A weight for each family of rules, fitted by ``tools/fit_fair_weights.py``. A buried card is
#: unseen, or the first face-up card of its column.
FEATURES = {
    "hidden cards in the column turned": (159, 173, 59, 42),
    "a card is turned": (6, -9, 158, 78),
    "it is the column's last hidden card": (-1, -59, -23, -39),
    "cards left in the pile": (244, 63, -37, -56),
    "cards home before they are safe": (-40, -188, -62, -18),
    "cards home": (-71, 113, -4, 4),
    "empty columns": (-23, 32, -45, 7),
    "empty columns that a buried king wants": (-144, -72, -12, -80),
    "unseen cards that would fit": (250, 107, 40, 15),
    "first cards of columns that fit": (39, 84, 68, 31),
    "buried cards that are next for home": (1, -40, 28, -40),
    "buried cards with no place left": (-15, -21, 50, -25),
    "buried twins with one place between them": (-14, -82, -2, 3),
    "pile cards with no place left": (-12, -64, 22, -35),
    "buried cards one pile card from a place": (34, -12, -8, 0),
    "buried cards with a place in the pile": (157, 208, 19, 15),
    "pile cards that can be played": (46, 153, 73, 59),
    "some pile card can be played": (-119, 165, 31, 51),
    "low cards in the pile": (-14, 9, -1, -25),
    "high cards in the pile": (-69, -52, 17, -44),
    "high first cards of columns": (136, 58, -38, 23),
    "low first cards of columns": (-86, -97, 62, -47),
    "kings on hidden cards": (115, 48, 11, 57),
    "cards left this trip, or threes out of step": (-18, -65, 49, 33),
    "trips left": (-54, 76, 739, 663),
}


def family(flags: int) -> int:
    """0 to 3: draw 1, draw 3, and then the same two with limited trips."""
    return flags & (THREE | LIMITED)


def weights_for(flags: int) -> tuple[int, ...]:
    return _BY_FAMILY[family(flags)]


_BY_FAMILY = list(zip(*FEATURES.values(), strict=True))
