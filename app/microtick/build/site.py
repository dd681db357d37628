"""A site: a page, its assets and the runtime, in memory. The talk and users' apps are both one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..loader import NAMES, PATHS, PREFIX, TAGS
from . import runtime, scripts
from .archives import Files, pack
from .markup import Markup


@dataclass
class Site:
    page: str  # index.html as its author wrote it
    files: Files  # all else, by path
    config: dict[str, object] = field(default_factory=dict)  # for the loader

    def index(self, loader: str = TAGS) -> str:
        """The page, with the loader and its settings added."""
        if PATHS["missingLoader"] in self.files:
            loader = f'<script defer src="{PATHS["missingLoader"]}"></script>{loader}'
        config = json.dumps(self.config).replace("<", "\\u003c")
        page = Markup(self.page)
        for tag in page.find("html")[:1]:
            tag.attributes.setdefault("data-state", "loading")
        # It is written as UTF-8, whatever it was saved as, and the first declaration counts.
        page.add_to_head('<meta charset="utf-8">')
        page.add_to_body(
            f'<script type="application/json" id="microtick-config">{config}</script>\n{loader}\n'
        )
        return str(page)

    def all_files(self) -> Files:
        return {"index.html": self.index().encode(), **self.files}


def assemble(
    page: str,
    python: Files,
    *,
    assets: Files | None = None,
    folders: Sequence[str] = runtime.LIBRARY,
    dependencies: bytes | None = None,
    warnings: bool = False,
) -> Site:
    """A site that runs `python["main.py"]`, with the given sub-packages of microtick.

    With `warnings`, it warns of beginners' mistakes.
    """
    if warnings:
        folders = (*folders, "devtools")
    archives = {NAMES["library"]: runtime.library(folders), NAMES["app"]: pack(python)}
    if dependencies is not None:
        archives[NAMES["dependencies"]] = dependencies
    wanted = {NAMES["boot"], *folders, *([NAMES["worker"]] if "talk" in folders else ())}
    bundled = {n: data for n, data in scripts.bundles().items() if n.split("/")[0] in wanted}
    own = runtime.pyodide_files() | archives | bundled
    return Site(
        page,
        (assets or {}) | {PREFIX + name: data for name, data in own.items()},
        {
            "archives": list(archives),
            "warnings": warnings,
            "lock": runtime.lock_file(),
            "wasmBytes": len(own[NAMES["wasm"]]),
        },
    )
