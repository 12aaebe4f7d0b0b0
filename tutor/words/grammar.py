"""Small things that sentences are made with."""

from datetime import date


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def count(number: int, thing: str) -> str:
    """``1 card``, ``3 cards``."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    """``1st``, ``12th``, ``23rd``."""
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def printable(plain: str) -> str:
    """``plain`` without the control characters that a terminal would obey."""
    return "".join(each if each.isprintable() else " " for each in plain)


def lower(words: str) -> str:
    """``words`` ready to stand inside a sentence."""
    return words[0].lower() + words[1:]


def word_count(words: str) -> int:
    return len(words.split())


def day(when: date) -> str:
    """``3 March 2026``."""
    return f"{when.day} {when:%B %Y}"
