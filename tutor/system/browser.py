"""Whether Python itself runs in the learner's browser, as it does on the static site."""

import sys

#: There it has no threads, no other processes, no Numba and no matplotlib.
IN_BROWSER = sys.platform == "emscripten"
