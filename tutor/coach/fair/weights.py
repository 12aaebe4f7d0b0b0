"""What each thing that a player notices is worth, when a play-out picks its next plan."""

from tutor.coach.fair.packing import LIMITED, THREE

#: A weight for each family of rules, fitted by ``tools/fit_fair_weights.py``. A buried card is
#: unseen, or the first face-up card of its column.
FEATURES = {
    "hidden cards in the column turned": (101, 128, 59, 42),
    "a card is turned": (97, 51, 158, 78),
    "it is the column's last hidden card": (55, 4, -23, -39),
    "cards left in the pile": (149, 19, -37, -56),
    "cards home before they are safe": (-85, -117, -62, -18),
    "cards home": (-25, 76, -4, 4),
    "empty columns": (10, 9, -45, 7),
    "empty columns that a buried king wants": (-123, -17, -12, -80),
    "unseen cards that would fit": (147, 67, 40, 15),
    "first cards of columns that fit": (9, 41, 68, 31),
    "buried cards that are next for home": (39, -32, 28, -40),
    "buried cards with no place left": (11, -52, 50, -25),
    "buried twins with one place between them": (-31, -82, -2, 3),
    "pile cards with no place left": (-12, -70, 22, -35),
    "buried cards one pile card from a place": (21, -8, -8, 0),
    "buried cards with a place in the pile": (94, 139, 19, 15),
    "pile cards that can be played": (13, 109, 73, 59),
    "some pile card can be played": (-127, 115, 31, 51),
    "low cards in the pile": (22, -31, -1, -25),
    "high cards in the pile": (-31, 10, 17, -44),
    "high first cards of columns": (52, -5, -38, 23),
    "low first cards of columns": (-109, -51, 62, -47),
    "kings on hidden cards": (117, -31, 11, 57),
    "cards left this trip, or threes out of step": (-30, -44, 49, 33),
    "trips left": (-12, 24, 739, 663),
}


def family(style: int) -> int:
    """0 to 3: draw 1, draw 3, and then the same two with limited trips."""
    return style & (THREE | LIMITED)


def weights_for(style: int) -> tuple[int, ...]:
    return _BY_FAMILY[family(style)]


_BY_FAMILY = list(zip(*FEATURES.values(), strict=True))
