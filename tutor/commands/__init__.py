"""The commands of ``klondike-tutor``. Each has ``add_arguments(parser)`` and ``run(args)``."""
