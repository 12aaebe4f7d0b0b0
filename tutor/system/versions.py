"""The version that every stored format carries."""

from tutor.system.errors import DealError, NewerFileError


def checked_version(found: object, newest: int, what: str) -> int:
    """``found``, if this release reads that version. ``what`` is "saved game" or the like."""
    if type(found) is not int or found < 1:
        raise DealError(f'This {what} lacks its version: "version" must be a whole number.')
    if found > newest:
        raise NewerFileError(
            f"This {what} comes from a newer Klondike Tutor (format version {found}). "
            "Upgrade to open it."
        )
    return found
