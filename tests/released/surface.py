"""The package's public surface as plain data, to compare with what a release had."""

import argparse
import dataclasses
import inspect
from importlib import import_module

import tutor


def parameters(function):
    """Each parameter's name, kind and default. A default with no stable text is just "given"."""

    def default(parameter):
        if parameter.default is parameter.empty:
            return "required"
        plain = isinstance(parameter.default, bool | int | float | str | None)
        return repr(parameter.default) if plain else "given"

    listed = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, default(each)] for each in listed]


def resolve(path):
    """What "Game.deal" names."""
    found = tutor
    for part in path.split("."):
        found = getattr(found, part)
    return found


def has_member(thing, name):
    fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
    return hasattr(thing, name) or name in {field.name for field in fields}


def flags(command):
    """The flags and positional arguments of a subcommand."""
    parser = argparse.ArgumentParser()
    import_module(f"tutor.commands.{command}").add_arguments(parser)
    return sorted(name for each in parser._actions for name in each.option_strings or [each.dest])
