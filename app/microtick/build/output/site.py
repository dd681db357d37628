"""A site: a page, its assets and the runtime, in memory."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from ...loader import NAMES, PATHS, PREFIX
from ..archives import Files, pack
from ..problems import Problem
from ..runtime import bundler, pyodide
from .markup import Markup
from .runtime_files import digest, publish

EMBED_SCRIPT = "microtick.js"

# The engine is a module, which must come unpacked. Its download starts before the loader has run.
_TAGS = '<script type="module" src="{boot}"></script>\n<link rel="modulepreload" href="{engine}">'
# The guard says what else is missing. Only the page itself can say that the guard is.
_GUARD = """<script src="{guard}" data-requests="{requests}"></script><script>
if (!("microtickMissing" in window)) {{
  microtickMissing = `${{document.currentScript.previousSibling.src}} is missing.`;
  addEventListener("DOMContentLoaded", () => {{
    document.documentElement.dataset.state = "failed";
    document.body.prepend(microtickMissing);
  }});
}}</script>"""
_TAKE_OVER = '<script src="{takeOver}"></script>'
_OWN_ARCHIVE_FROM_BYTES = 1 << 20
_LOADED_BY_THE_PAGE = {"link": "href", "img": "src", "script": "src"}


@dataclass
class Site:
    page: str  # index.html, without the loader
    files: Files  # all else, by path
    config: dict[str, Any] = field(default_factory=dict)  # for the loader
    is_prerendered: bool = False
    ignored: list[str] = field(default_factory=list)  # what .gitignore has left out

    def add_archive(self, role: str, archive: bytes) -> None:
        """Give Python the app's "dependencies" or its "packages"."""
        self.files[PATHS[role]] = archive
        self.config["archives"].append(NAMES[role])

    def add_module(self, name: str, source: bytes) -> None:
        """Give `import_js` a module, which must import nothing."""
        modules = self.config.setdefault("modules", {})
        modules[name] = f"modules/{len(modules)}-{PurePosixPath(name).stem}.js"
        self.files[PREFIX + modules[name]] = source

    def add_style_sheet(self, name: str, source: bytes) -> None:
        path = f"{PREFIX}styles/{digest(source)}-{PurePosixPath(name).stem}.css"
        self.files[path] = source
        self.config.setdefault("styles", []).append(path)

    def markup(self) -> Markup:
        """The page, with links to the bundled style sheets before its own."""
        links = (
            f'<link rel="stylesheet" href="{quote(p)}">' for p in self.config.get("styles", ())
        )
        page = Markup(self.page)
        page.add_to_head("".join(links))
        return Markup(str(page))

    def all_files(self) -> Files:
        """As a server holds them."""
        unused = ("embed", "embedBoot", *(() if self.is_prerendered else ("takeOver",)))
        files, config = self._published(without=unused)
        paths = {PREFIX + name: file["path"] for name, file in config["files"].items()}
        addresses = {role: paths.get(path, path) for role, path in PATHS.items()}
        tags = _TAGS
        if self.is_prerendered:
            # From the head, so that Python loads while a long page is still parsed and laid out.
            tags = _TAKE_OVER + tags.replace('"module" ', '"module" async ')
        page = self.markup()
        _name_this_build(page, paths, config["assets"])
        page.add_to_head(_GUARD.format(requests=_first_requests(config), **addresses))
        html = with_loader(page, config, tags.format_map(addresses), in_head=self.is_prerendered)
        return {"index.html": html.encode(), **files}

    def files_to_embed(self) -> Files:
        """For a script tag in another page. The app's own page shows how."""
        if EMBED_SCRIPT in self.files:
            raise Problem(
                f"--embed writes {EMBED_SCRIPT}, and the app has a file of that name. Rename it."
            )
        files, config = self._published(without=("embed", "boot", "guard", "takeOver"))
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
            files |= (parts := publish(path, self.files[path]))
            first, *more = parts
            place = {
                "path": f"{first}?v={digest(parts[first])}" if first == path else first,
                "bytes": sum(map(len, parts.values())),
            }
            places[path.removeprefix(PREFIX)] = place | ({"more": more} if more else {})
        return files, self.config | {"files": places, "assets": assets}


def _first_requests(config: dict[str, Any]) -> str:
    """The paths of the files that the app's code waits for, the two that Python starts on first."""
    standard = (NAMES[role] for role in ("wasm", "stdlib", "stdlibRest"))
    names = (name for name in (*standard, *config.get("archives", ())) if name in config["files"])
    deferred = config.get("deferred", {}).values()
    return " ".join(config["files"][name]["path"] for name in names if name not in deferred)


def _name_this_build(page: Markup, paths: dict[str, str], assets: dict[str, str]) -> None:
    """A reload asks the server only for the page, so what that loads gets a new address."""
    for tag in page.tags:
        attribute = _LOADED_BY_THE_PAGE.get(tag.name, "")
        address = tag.attributes.get(attribute, "")
        # A module under two addresses would run twice, and a preload under another is wasted.
        keeps_its_address = tag.attributes.get("type") == "module" or (
            tag.name == "link" and "stylesheet" not in tag.attributes.get("rel", "").lower()
        )
        if unquote(address) in paths:
            tag.attributes[attribute] = quote(paths[unquote(address)])
        elif (found := assets.get(unquote(address).removeprefix("./"))) and not keeps_its_address:
            tag.attributes[attribute] = f"{address}?v={found}"


def with_loader(
    page: Markup, config: dict[str, object], loader: str, *, in_head: bool = False
) -> str:
    settings = json.dumps(config).replace("<", "\\u003c")
    for tag in page.find("html")[:1]:
        tag.attributes.setdefault("data-state", "loading")
    # It is written as UTF-8, whatever it was saved as, and the first declaration counts.
    page.add_to_head('<meta charset="utf-8">')
    tags = f'<script type="application/json" id="microtick-config">{settings}</script>\n{loader}\n'
    if in_head:
        page.find("/head")[0].before += tags
    else:
        page.add_to_body(tags)
    return str(page)


def _app_archives(python: Files) -> Files:
    """Large data is packed apart from the code, so an edit neither compresses nor sends it anew."""
    data = {name: content for name, content in python.items() if not name.endswith(".py")}
    groups = {n: {n: data.pop(n)} for n in list(data) if len(data[n]) >= _OWN_ARCHIVE_FROM_BYTES}
    if sum(map(len, data.values())) >= _OWN_ARCHIVE_FROM_BYTES:
        groups[""] = data
    apart = {name for group in groups.values() for name in group}
    archives = {NAMES["app"]: pack({n: content for n, content in python.items() if n not in apart})}
    for key in sorted(groups):
        archives[f"{NAMES['data']}{digest(key.encode())}.zip"] = pack(groups[key])
    return archives


def assemble(
    page: str,
    python: Files,
    *,
    assets: Files | None = None,
    warnings: bool = False,
    timing: bool = False,
) -> Site:
    """A site that runs `python["main.py"]`.

    With `warnings`, it warns of beginners' mistakes. With `timing`, it can import microtick.timing.
    """
    optional = ["devtools"] * warnings + ["timing"] * timing
    archives = {NAMES["library"]: pyodide.library(*optional)} | _app_archives(python)
    own = pyodide.pyodide_files() | archives | bundler.loaders()
    return Site(
        page,
        (assets or {}) | {PREFIX + name: data for name, data in own.items()},
        {
            "archives": list(archives),
            "preload": ["microtick", *(["microtick.devtools"] if warnings else ())],
            "warnings": warnings,
            "lock": pyodide.lock_file(),
        },
    )
