"""How many processes are worth running, and how those that are ours are set up."""

import atexit
import gc
import math
import os
from contextlib import suppress
from pathlib import Path

RARE_COLLECTIONS = 50_000
"""A threshold for the garbage collector: results are many small objects with no cycles."""


def usable_cores() -> int:
    """Count the cores that this process may use, within its affinity and its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return min(cores or 1, math.ceil(int(quota) / int(period)))
    return cores or 1


def dedicate_process() -> None:
    """Tune a process that does nothing but gistkey's work. Call it before NumPy loads."""
    # Nothing multiplies large matrices, and idle BLAS threads slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(RARE_COLLECTIONS)
    atexit.register(gc.freeze)  # The last collection is of no use.
