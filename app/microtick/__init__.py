"""Signals for Python in the browser, rendered once per microtask."""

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
    untracked,
)

__version__ = "0.1.0"

__all__ = [
    "Computed",
    "CycleError",
    "Effect",
    "Readable",
    "Resource",
    "Scope",
    "Signal",
    "View",
    "bind",
    "each",
    "flush",
    "html",
    "loop",
    "mount",
    "raw",
    "untracked",
]
