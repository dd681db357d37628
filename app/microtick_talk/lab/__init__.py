"""The lab: write a program, run it on the real event loop, and step through what happened.

A worker imports this package too, so what needs a page is imported only when it is asked for.
"""

import importlib

_FOR_THE_PAGE = {"STEPS": "layout", "reset": "state", "open_link": "state"}


def __getattr__(name: str) -> object:
    if name not in _FOR_THE_PAGE:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_FOR_THE_PAGE[name]}"), name)
