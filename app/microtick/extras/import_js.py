"""import_js: loads a JavaScript module that the build has bundled."""

from __future__ import annotations

from typing import Any

from ..bridge import loader_exports, require_browser
from ..loop import Promise


def import_js(name: str) -> Promise[Any]:
    """The exports of `name`, which is one of the setting `js_modules`, written as it is there."""
    require_browser("import_js")
    loader = loader_exports()
    if loader is None or not hasattr(loader.host, "importModule"):
        raise RuntimeError(
            "import_js works in a page that `microtick serve` or `microtick build` has made, "
            "and not in a worker."
        )
    bundled = list(loader.host.moduleNames)
    if name not in bundled:
        raise ValueError(
            f"import_js cannot load {name!r:.80}: add it to js_modules under [tool.microtick] in "
            f"pyproject.toml. That lists: {', '.join(bundled) or 'nothing'}."
        )
    return Promise.call(loader.host, "importModule", name)
