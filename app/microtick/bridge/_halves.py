"""Loads the library's JavaScript halves. Each file's default export is one function."""

from __future__ import annotations

import importlib
import pkgutil
import sys
from collections.abc import Callable
from typing import Any

IN_BROWSER = sys.platform == "emscripten"


def need_browser(what: str) -> None:
    if not IN_BROWSER:
        raise RuntimeError(
            f"{what} needs a browser (Pyodide), and this is a host Python. "
            "Signals, computeds and effects work here; `microtick serve` runs a page."
        )


def from_loader() -> Any:
    """What microtick's own loader hands to Python, or None in any other page."""
    try:
        return importlib.import_module("_microtick_host")
    except ImportError:
        return None


def _load(path: str) -> Any:
    """The function in `microtick/<path>.js`.

    microtick's own loader has imported it as a module, which a Content-Security-Policy allows.
    In any other page it is evaluated from the wheel.
    """
    if (halves := getattr(from_loader(), "halves", None)) is not None:
        return getattr(halves, path)
    import js

    source = pkgutil.get_data("microtick", f"{path}.js")
    assert source is not None
    return js.eval('"use strict";(' + source.decode().replace("export default ", "", 1) + ")")


class Half:
    """The functions of a JavaScript half. It starts at their first use, and each is fetched once.

    `start` gets a function that loads a file by its path, and returns the half's exports.
    """

    def __init__(self, what: str, start: Callable[[Callable[[str], Any]], Any]) -> None:
        self._what = what
        self._start = start

    def __getattr__(self, name: str) -> Any:
        need_browser(self._what)
        found = self._start(_load) if name == "exports" else getattr(self.exports, name)
        setattr(self, name, found)
        return found
