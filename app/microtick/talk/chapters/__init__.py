"""One module or package for each chapter, imported when it first comes into view.

Each has `view()` and the speaker's `NOTES`. It may have `CLAIMS` for the table, and `reset()`.
"""

import importlib
from types import ModuleType

TITLES = {
    "headline": "Three million updates",
    "runtime": "One thread, many queues",
    "timers": "A timeout is a minimum",
    "loops": "Which loops freeze a page",
    "signal": "A signal in four steps",
    "schedulers": "When to render",
    "callbacks": "Callbacks, promises, await",
    "lab": "The lab",
    "claims": "Every claim, checked",
}


def load(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")
