"""Signals for Python in the browser, rendered once per microtask."""

import importlib
from typing import TYPE_CHECKING

from . import loop
from .dom import View, bind, each, html, mount, raw
from .reactive import (
    Computed,
    CycleError,
    Effect,
    Readable,
    Resource,
    Scope,
    Signal,
    flush,
    on_cleanup,
    selector,
    untracked,
)

__version__ = "0.1.0"

if TYPE_CHECKING:
    from . import router, workers
    from .extras.boundary import boundary
    from .extras.context import Context
    from .extras.display import display
    from .extras.download import download
    from .extras.import_js import import_js
    from .extras.listen import listen
    from .extras.rate_limits import debounced, throttled
    from .extras.windowed import windowed
    from .storage import stored
else:
    _ON_FIRST_USE = {
        **{
            name: f"extras.{name.lower()}"
            for name in "Context boundary display download import_js listen windowed".split()
        },
        "debounced": "extras.rate_limits",
        "throttled": "extras.rate_limits",
        "stored": "storage",
    }

    def __getattr__(name: str) -> object:
        if name in ("router", "workers"):
            return importlib.import_module(f"{__name__}.{name}")
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module 'microtick' has no attribute {name!r}")
        globals()[name] = getattr(
            importlib.import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name
        )
        return globals()[name]


__all__ = [
    "Computed",
    "Context",
    "CycleError",
    "Effect",
    "Readable",
    "Resource",
    "Scope",
    "Signal",
    "View",
    "bind",
    "boundary",
    "debounced",
    "display",
    "download",
    "each",
    "flush",
    "html",
    "import_js",
    "listen",
    "loop",
    "mount",
    "on_cleanup",
    "raw",
    "router",
    "selector",
    "stored",
    "throttled",
    "untracked",
    "windowed",
    "workers",
]
