"""The lab: write a program, run it on the real event loop, and step through what happened.

What needs a page is imported only when it is asked for, so the host can import the rest.
"""

import importlib

_FOR_THE_PAGE = {"FIGURES": "layout", "SLIDES": "layout", "reset": "state", "open_link": "state"}


def __getattr__(name: str) -> object:
    if name not in _FOR_THE_PAGE:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_FOR_THE_PAGE[name]}"), name)
