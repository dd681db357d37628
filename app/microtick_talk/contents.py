"""The chapters. Each has its prose in essay/NAME.md, and a module that is imported when needed.

The module has `FIGURES` and `SLIDES`. It may have `CLAIMS` for the table of claims, and `reset()`
for state that is not in `kept`.
"""

import importlib
import pkgutil
from types import ModuleType

# In the essay's order. Each name is the id of the chapter's section.
CHAPTERS = (
    *("headline", "runtime", "timers", "signal", "loops", "schedulers", "callbacks", "choosing"),
    *("lab", "claims", "start"),
)


def text_of(chapter: str) -> str:
    return (pkgutil.get_data(__package__, f"essay/{chapter}.md") or b"").decode("utf-8-sig")


TITLES = {name: text_of(name).strip().splitlines()[0].lstrip("# ") for name in CHAPTERS}


def module_name(chapter: str) -> str:
    return "microtick_talk.lab" if chapter == "lab" else f"microtick_talk.chapters.{chapter}"


def load(chapter: str) -> ModuleType:
    return importlib.import_module(module_name(chapter))
