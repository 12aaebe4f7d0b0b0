"""The commands of ``klondike-tutor``. Each has ``add_arguments(parser)`` and ``run(args)``."""

import sys

PROGRAM = "klondike-tutor"
#: The exit status when input was refused.
REFUSED = 2


def refuse(cause: object) -> int:
    sys.stdout.flush()
    print(f"{PROGRAM}: {cause}", file=sys.stderr)
    return REFUSED
