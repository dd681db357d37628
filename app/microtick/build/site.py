"""A site: a page, its assets and the runtime, in memory. The talk and users' apps are both one."""

import json
import mimetypes
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from . import runtime
from .archives import Files, pack
from .packages import PROJECT

PREFIX = "_microtick/"
# The links start the large downloads at once, rather than after two scripts have run.
LOADER = f"""<script type="module" src="{PREFIX}boot.js"></script>
<link rel="preload" href="{PREFIX}pyodide.asm.wasm" as="fetch" crossorigin>
<link rel="preload" href="{PREFIX}python_stdlib.zip" as="fetch" crossorigin>
<link rel="modulepreload" href="{PREFIX}pyodide.js">
<link rel="modulepreload" href="{PREFIX}pyodide.asm.js">"""
GUARD = PREFIX + "guard.js"  # for a page that does not itself notice a missing loader
TALK_FOLDERS = (*runtime.LIBRARY, "timing", "trace", "talk")

# The system's table is not asked: on Windows it may say that JavaScript is plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".ttf": "font/ttf",
    ".otf": "font/otf",
    ".ogg": "audio/ogg",
}


def mime_type(path: str) -> str:
    return _TYPES.get(PurePosixPath(path).suffix.lower(), "application/octet-stream")


@dataclass
class Site:
    page: str  # index.html as its author wrote it
    files: Files  # all else, by path
    config: dict[str, object] = field(default_factory=dict)  # for the loader

    def index(self, loader: str = LOADER) -> str:
        """The page, with the loader and its settings added."""
        if GUARD in self.files:
            loader = f'<script defer src="{GUARD}"></script>{loader}'
        config = json.dumps(self.config).replace("<", "\\u003c")
        added = (
            f'<script type="application/json" id="microtick-config">{config}</script>\n{loader}\n'
        )
        page = self.page
        if not re.search(r"(?i)<html\b[^>]*data-state", page):
            page = re.sub(r"(?i)<html\b", '<html data-state="loading"', page, count=1)
        if not re.search(r"(?i)<meta[^>]+charset", page):
            page = in_head(page, '<meta charset="utf-8">')
        ends = [found.start() for found in re.finditer(r"(?i)</body\s*>", page)] or [len(page)]
        return page[: ends[-1]] + added + page[ends[-1] :]

    def all_files(self) -> Files:
        return {"index.html": self.index().encode(), **self.files}


def in_head(page: str, markup: str) -> str:
    """`page` with `markup` as early as it may stand."""
    for opening in (r"<head\b[^>]*>", r"<html\b[^>]*>", r"<!doctype[^>]*>"):
        if found := re.search(opening, page, re.I):
            return page[: found.end()] + markup + page[found.end() :]
    return markup + page


def assemble(
    page: str,
    python: Files,
    *,
    assets: Files | None = None,
    folders: Sequence[str] = runtime.LIBRARY,
    dependencies: bytes | None = None,
) -> Site:
    """A site that runs `python["main.py"]`, with the given sub-packages of microtick."""
    archives = {"microtick.zip": runtime.library(folders), "app.zip": pack(python)}
    if dependencies is not None:
        archives["dependencies.zip"] = dependencies
    scripts = {
        name: data
        for name, data in runtime.bundles().items()
        if name == "boot.js" or (name.split("/")[0] if "/" in name else "talk") in folders
    }
    own = runtime.pyodide_files() | archives | scripts
    return Site(
        page,
        (assets or {}) | {PREFIX + name: data for name, data in own.items()},
        {
            "archives": list(archives),
            "lock": runtime.lock_file(),
            "wasmBytes": len(own["pyodide.asm.wasm"]),
        },
    )


def talk() -> Site:
    page = (PROJECT / "index.html").read_text("utf-8")
    main = b"from microtick.talk.page import start\nstart()\n"
    site = assemble(page, {"main.py": main}, folders=TALK_FOLDERS)
    site.config["experiments"] = "microtick.talk.experiments"
    return site
