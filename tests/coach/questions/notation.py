"""A query in a few characters, as tests/data/questions/ writes it: ``AboutMove 7H>8S``."""

from dataclasses import fields
from enum import Enum

from tutor.coach.questions.queries import Unclear
from tutor.coach.questions.steps import Step
from tutor.rules import Card


def short(query):
    values = [(field, getattr(query, field.name)) for field in fields(query) if field.compare]
    parts = [
        field.name if value is True else _value(value)
        for field, value in values
        if value not in (None, ())
        and value is not False
        and (value != field.default or isinstance(value, Enum))
    ]
    return " ".join([type(query).__name__, *([] if isinstance(query, Unclear) else parts)])


def _value(value):
    if isinstance(value, Step):
        to = "" if value.to is None else f">{_value(value.to)}"
        return _value(value.cards) + to if value.cards else "draw"
    if isinstance(value, tuple) and not isinstance(value, Card):
        return ("/" if isinstance(value[0], Card) else " ").join(map(_value, value))
    return value.name.lower() if isinstance(value, Enum) else str(value)
