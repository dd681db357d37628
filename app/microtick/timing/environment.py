"""Where a measurement was made."""

import os
import sys
import time
from functools import cache

from .sampling import now


@cache
def timer_resolution() -> float:
    """The smallest step that the clock was seen to take, in milliseconds."""
    steps: list[float] = []
    first = last = now()
    while len(steps) < 20 and (not steps or last - first < 5):
        if (reading := now()) > last:
            steps.append(reading - last)
            last = reading
    return float(f"{min(steps):.1g}")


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
