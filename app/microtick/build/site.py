"""A site: a page, its assets and the runtime, in memory. The talk and users' apps are both one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from ..loader import NAMES, PATHS, PREFIX
from . import runtime, scripts
from .archives import Files, pack
from .markup import Markup
from .problems import Problem
from .published import digest, publish

EMBED_SCRIPT = "microtick.js"

# The engine is a module, which must come unpacked. Its download starts before the loader has run.
_TAGS = '<script type="module" src="{boot}"></script>\n<link rel="modulepreload" href="{engine}">'
_LOADED_BY_THE_PAGE = {"link": "href", "img": "src", "script": "src"}


@dataclass
class Site:
    page: str  # index.html as its author wrote it
    files: Files  # all else, by path
    config: dict[str, object] = field(default_factory=dict)  # for the loader
    loads_early: bool = False  # from the head, while the page is parsed

    def all_files(self) -> Files:
        """As a server holds them."""
        files, config = self._published(without=("embed", "embedBoot"))
        paths = {PREFIX + name: file["path"] for name, file in config["files"].items()}
        tags = _TAGS.format_map({role: paths.get(path, path) for role, path in PATHS.items()})
        if PATHS["missingLoader"] in paths:
            tags = f'<script defer src="{paths[PATHS["missingLoader"]]}"></script>{tags}'
        page = Markup(self.page)
        _name_this_build(page, paths, config["assets"])
        if self.loads_early:
            tags = tags.replace("<script ", "<script async ")
        return {
            "index.html": with_loader(page, config, tags, early=self.loads_early).encode(),
            **files,
        }

    def files_to_embed(self) -> Files:
        """For a script tag in another page. The app's own page shows how."""
        if EMBED_SCRIPT in self.files:
            raise Problem(
                f"--embed writes {EMBED_SCRIPT}, and the app has a file of that name. Rename it."
            )
        files, config = self._published(without=("embed", "boot", "missingLoader"))
        page = Markup(self.page)
        _name_this_build(page, {}, config["assets"])
        page.add_to_head('<meta charset="utf-8">')
        page.add_to_body(f'<script type="module" src="{EMBED_SCRIPT}"></script>\n')
        return files | {
            "index.html": str(page).encode(),
            EMBED_SCRIPT: self.files[PATHS["embed"]],
            PATHS["embedConfig"]: json.dumps(config).encode(),
        }

    def _published(self, without: Sequence[str]) -> tuple[Files, dict[str, Any]]:
        files = {path: data for path, data in self.files.items() if not path.startswith(PREFIX)}
        assets = {path: digest(data) for path, data in files.items()}
        places = {}
        for path in sorted(self.files.keys() - files.keys() - {PATHS[role] for role in without}):
            published, data = publish(path, self.files[path])
            files[published] = data
            places[path.removeprefix(PREFIX)] = {"path": published, "bytes": len(data)}
        return files, self.config | {"files": places, "assets": assets}


def _name_this_build(page: Markup, paths: dict[str, str], assets: dict[str, str]) -> None:
    """A reload asks the server only for the page, so what that loads gets a new address."""
    for tag in page.tags:
        attribute = _LOADED_BY_THE_PAGE.get(tag.name, "")
        address = tag.attributes.get(attribute, "")
        # A module under two addresses would run twice, and a preload under another is wasted.
        keeps_its_address = tag.attributes.get("type") == "module" or (
            tag.name == "link" and "stylesheet" not in tag.attributes.get("rel", "").lower()
        )
        if address in paths:
            tag.attributes[attribute] = paths[address]
        elif (found := assets.get(unquote(address).removeprefix("./"))) and not keeps_its_address:
            tag.attributes[attribute] = f"{address}?v={found}"


def with_loader(
    page: Markup, config: dict[str, object], loader: str, *, early: bool = False
) -> str:
    settings = json.dumps(config).replace("<", "\\u003c")
    for tag in page.find("html")[:1]:
        tag.attributes.setdefault("data-state", "loading")
    # It is written as UTF-8, whatever it was saved as, and the first declaration counts.
    page.add_to_head('<meta charset="utf-8">')
    tags = f'<script type="application/json" id="microtick-config">{settings}</script>\n{loader}\n'
    if early:
        page.find("/head")[0].before += tags
    else:
        page.add_to_body(tags)
    return str(page)


def assemble(
    page: str,
    python: Files,
    *,
    assets: Files | None = None,
    folders: Sequence[str] = runtime.LIBRARY,
    dependencies: bytes | None = None,
    preload: Sequence[str] = (),
    warnings: bool = False,
) -> Site:
    """A site that runs `python["main.py"]`, with the given sub-packages of microtick.

    Its snapshot holds the modules `preload`. With `warnings`, it warns of beginners' mistakes.
    """
    if warnings:
        folders = (*folders, "devtools")
    archives = {NAMES["library"]: runtime.library(folders), NAMES["app"]: pack(python)}
    if dependencies is not None:
        archives[NAMES["dependencies"]] = dependencies
    wanted = {*folders, *(NAMES[role] for role in scripts.LOADERS)}
    bundled = {n: data for n, data in scripts.bundles().items() if n.split("/")[0] in wanted}
    own = runtime.pyodide_files() | archives | bundled
    return Site(
        page,
        (assets or {}) | {PREFIX + name: data for name, data in own.items()},
        {
            "archives": list(archives),
            "preload": ["microtick", *preload, *(["microtick.devtools"] if warnings else ())],
            "warnings": warnings,
            "lock": runtime.lock_file(),
        },
    )
