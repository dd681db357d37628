"""The benchmarks' browser half. Each module has `async def measure(samples, progress)`. Private."""

import gc
import importlib
import importlib.util
import json
from typing import Any

import js

from microtick.loop import Promise, painted

from ..timing import Summary, ratio

MISSING = "not installed"


def installed(peer: str) -> bool:
    """Whether a peer is here. If so, it is set to its fastest documented mode."""
    if importlib.util.find_spec(peer) is None:
        return False
    module = importlib.import_module(peer)
    (module.set_dev_mode if peer == "wybthon" else module.set_thread_safety)(False)
    return True


async def script(name: str) -> Any:
    return await Promise.call(js.microtickHost, "load", name)


async def settle() -> None:
    """Between samples, so that nobody pays for another's garbage or paint."""
    gc.collect()
    await painted()


def check(who: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise RuntimeError(f"{who} gave a wrong result: {actual!r:.200}, not {expected!r:.200}")


def times_as_long(times: dict[str, Summary], slow: str, fast: str) -> float | None:
    return ratio(times[slow], times[fast])["ratio"] if slow in times and fast in times else None


async def run_as_json(name: str, samples: int | None) -> str:
    def progress(fraction: float, text: str) -> None:
        js.console.debug(f"{fraction:4.0%} {text}")

    module = importlib.import_module(f"{__name__}.{name}")
    return json.dumps(await module.measure(samples, progress))
