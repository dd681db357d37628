"""Loads the library's JavaScript modules. Each file's default export is one function."""

from __future__ import annotations

import importlib
import pkgutil
import sys
from collections.abc import Callable
from typing import Any

IN_BROWSER = sys.platform == "emscripten"


def require_browser(what: str) -> None:
    if not IN_BROWSER:
        raise RuntimeError(
            f"{what} needs a browser (Pyodide), and this is a host Python. "
            "Signals, computeds and effects work here; `microtick serve` runs a page."
        )


def loader_exports() -> Any:
    """The exports of microtick's own loader, or None in any other page."""
    try:
        return importlib.import_module("_microtick_host")
    except ImportError:
        return None


def _load(path: str) -> Any:
    """The function in `microtick/<path>.js`.

    microtick's own loader has imported it as a module, which a Content-Security-Policy allows.
    In any other page it is evaluated from the wheel.
    """
    if (modules := getattr(loader_exports(), "libraryModules", None)) is not None:
        return getattr(modules, path)
    import js

    source = pkgutil.get_data("microtick", f"{path}.js")
    assert source is not None
    return js.eval('"use strict";(' + source.decode().replace("export default ", "", 1) + ")")


class JsModule:
    """The exports of a JavaScript module. It is loaded on first use, and each export is cached.

    `start` gets a function that loads a file by its path, and returns the module's exports.
    """

    def __init__(self, what: str, start: Callable[[Callable[[str], Any]], Any]) -> None:
        self._what = what
        self._start = start

    def __getattr__(self, name: str) -> Any:
        require_browser(self._what)
        found = self._start(_load) if name == "exports" else getattr(self.exports, name)
        setattr(self, name, found)
        return found
