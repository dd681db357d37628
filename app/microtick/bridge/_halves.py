"""Finds the library's JavaScript halves. Each file's default export is one function."""

from __future__ import annotations

import pkgutil
import sys
from typing import Any

IN_BROWSER = sys.platform == "emscripten"


def need_browser(what: str) -> None:
    if not IN_BROWSER:
        raise RuntimeError(
            f"{what} needs a browser (Pyodide), and this is a host Python. "
            "Signals, computeds and effects work here; `microtick serve` runs a page."
        )


def load(package: str, name: str) -> Any:
    """The function in `microtick/<package>/<name>.js`.

    microtick's own loader has imported it as a module, which a Content-Security-Policy allows.
    In any other page it is evaluated from the wheel.
    """
    import js

    preloaded = getattr(js, "microtickModules", None)
    if preloaded is not None:
        return getattr(preloaded, name)
    source = pkgutil.get_data(f"microtick.{package}", f"{name}.js")
    assert source is not None
    return js.eval('"use strict";(' + source.decode().replace("export default ", "", 1) + ")")
