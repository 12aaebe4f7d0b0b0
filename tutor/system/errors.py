"""The errors that the package raises. Each message is written for a learner."""


class TutorError(ValueError):
    """Something was refused, and nothing was changed."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback.
        return [f"{type(self).__name__}: {self}"]


class MalformedMoveError(TutorError):
    """The text cannot be read as a move."""


class IllegalMoveError(TutorError):
    """The move can be read, but the rules forbid it here."""


class AmbiguousMoveError(TutorError):
    """The text fits more than one legal move."""


class DealError(TutorError):
    """A deal number, a deal file or a saved game cannot be used."""


class NewerFileError(DealError):
    """A file has a format version that only a later release can read."""


def shown(value: object, length: int = 40) -> str:
    """A refused value for a message, cut short. Python will not print every whole number."""
    try:
        return repr(value)[:length]
    except ValueError:
        return "a number of thousands of digits"
