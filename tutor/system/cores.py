"""How many cores this process may use."""

import contextlib
import math
import os
from pathlib import Path

from tutor.system.browser import IN_BROWSER

_CGROUP = Path("/sys/fs/cgroup")
_MEMBERSHIP = Path("/proc/self/cgroup")


def cores() -> int:
    """The cores that the machine, the scheduler and the container all allow. At least 1."""
    if IN_BROWSER:
        return 1
    present = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, math.ceil(min([present or 1, *_quotas()])))


def _quotas() -> list[float]:
    """Every limit on processor time in force, in cores. Binder's host has far more than that."""
    quotas = []
    # JupyterHub states the limit, however it enforces it.
    with contextlib.suppress(KeyError, ValueError):
        quotas.append(float(os.environ["CPU_LIMIT"]))
    files = [[group / "cpu.max"] for group in _control_groups()]
    files.append([_CGROUP / "cpu/cpu.cfs_quota_us", _CGROUP / "cpu/cpu.cfs_period_us"])
    for parts in files:
        with contextlib.suppress(OSError, ValueError, ZeroDivisionError):
            quota, period = " ".join(part.read_text() for part in parts).split()
            quotas.append(int(quota) / int(period))
    return [quota for quota in quotas if 0 < quota < math.inf]


def _control_groups() -> list[Path]:
    """The folder of this process's control group, and of each group around it."""
    with contextlib.suppress(OSError, ValueError):
        for line in _MEMBERSHIP.read_text().splitlines():
            if line.startswith("0::/"):
                group = Path(line.removeprefix("0::/"))
                return [_CGROUP / part for part in (group, *group.parents)]
    return [_CGROUP]
