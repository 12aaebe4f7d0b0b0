"""``python -m tutor`` is ``klondike-tutor``, for where scripts are not on the PATH."""

import sys

from tutor.cli import main

if __name__ == "__main__":
    sys.exit(main())
