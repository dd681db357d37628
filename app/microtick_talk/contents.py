"""The chapters. Each is a module or a package, imported when it first comes into view.

Each has its `STEPS`. It may have `CLAIMS` for the table, and `reset()` for what is not kept.
"""

import importlib
from types import ModuleType

# Each chapter's title, and a word for the menu.
_NAMES = {
    "headline": ("The event loop, live from Python", "The race"),
    "runtime": ("How the loop takes turns", "Thread"),
    "timers": ("What a timer is good for", "Timers"),
    "loops": ("Which loops freeze a page", "Freezes"),
    "signal": ("Build a signal in four steps", "Signals"),
    "schedulers": ("When batching pays", "Batching"),
    "callbacks": ("Callbacks, promises and await", "Await"),
    "lab": ("The lab", "Lab"),
    "claims": ("Every claim, checked", "Claims"),
    "choosing": ("What to use when", "Summary"),
}
TITLES = {name: title for name, (title, _) in _NAMES.items()}
SHORT_TITLES = {name: short for name, (_, short) in _NAMES.items()}


def module_name(name: str) -> str:
    return "microtick_talk.lab" if name == "lab" else f"microtick_talk.chapters.{name}"


def load(name: str) -> ModuleType:
    return importlib.import_module(module_name(name))
