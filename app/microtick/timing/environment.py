"""Where a measurement was made."""

import os
import sys
import time
from collections import Counter
from functools import cache

from .sampling import now

_TIMES_SEEN, _MAX_STEPS = 8, 200


@cache
def timer_resolution() -> float:
    """The clock's step in milliseconds: the smallest, once that has been seen several times.

    On a busy machine, any one step may be a wait for the processor.
    """
    steps: Counter[float] = Counter()
    last = now()
    while steps.total() < _MAX_STEPS and (not steps or steps[min(steps)] < _TIMES_SEEN):
        if (reading := now()) > last:
            steps[float(f"{reading - last:.1g}")] += 1
            last = now()
    return min(steps)


def environment() -> dict[str, object]:
    found: dict[str, object] = {
        "date": time.strftime("%Y-%m-%d", time.gmtime()),
        "python": sys.version.split()[0],
        "timer_resolution_ms": timer_resolution(),
    }
    if sys.platform != "emscripten":
        import platform

        return found | {
            "system": f"{platform.system()} {platform.machine()}",
            "cores": os.cpu_count(),
        }

    import js
    import pyodide

    found["pyodide"] = pyodide.__version__
    if hasattr(js, "document"):
        found["browser"] = js.navigator.userAgent
        found["cores"] = js.navigator.hardwareConcurrency
        found["isolated"] = js.crossOriginIsolated
    return found
