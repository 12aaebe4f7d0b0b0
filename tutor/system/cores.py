"""How many cores this process may use."""

import contextlib
import math
import os

from tutor.system.browser import IN_BROWSER


def cores() -> int:
    """The cores that the machine, the scheduler and the container all allow. At least 1."""
    if IN_BROWSER:
        return 1
    from loky import cpu_count

    allowed: int = cpu_count()
    # JupyterHub states its limit, however it enforces it.
    with contextlib.suppress(KeyError, ValueError, OverflowError):
        if (limit := math.ceil(float(os.environ["CPU_LIMIT"]))) > 0:
            return min(allowed, limit)
    return allowed
