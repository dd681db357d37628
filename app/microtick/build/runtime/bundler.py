"""Bundles JavaScript and styles with esbuild, each entry into one file."""

import json
from collections.abc import Mapping
from pathlib import Path

from ... import loader
from ..archives import Files, pack
from ..cache import entry
from . import pyodide, toolchain
from .toolchain import NODE_SCRIPTS, PACKAGE

_LOADERS = ("boot", "worker", "embed", "embedBoot")
# No modules, since they must run before the body is parsed. Each with its folder.
_CLASSIC = {"guard": "page", "takeOver": "early-input"}


def bundle(
    entries: Mapping[str, Path | str],
    folder: Path,
    root: Path = PACKAGE,
    format: str = "esm",
    *,
    source_maps: bool = False,
) -> None:
    """Write each entry, with all that it imports, under its name in `folder`.

    An entry is a file, or what a module in the folder `root` would import.
    """
    settings = {
        "modules": str(toolchain.node_modules()),
        "loader": str(loader.FOLDER),
        "root": str(root.resolve()),
        "format": format,
        "sourcemap": source_maps,
        "out": str(folder),
        "entries": {name: str(file) for name, file in entries.items()},
        "libraryModules": {
            name.removeprefix("microtick/").removesuffix(".js"): str(PACKAGE.parent / name)
            for name in pyodide.library_modules()
        },
    }
    command = [toolchain.node(), str(NODE_SCRIPTS / "bundle.mjs"), json.dumps(settings)]
    toolchain.run(command, "cannot bundle the JavaScript")


def loaders() -> Files:
    """The loader's scripts, by name."""
    modules = [loader.FOLDER / loader.NAMES[role] for role in _LOADERS]
    classic = [loader.FOLDER / room / loader.NAMES[role] for role, room in _CLASSIC.items()]

    def make(folder: Path) -> None:
        bundle({file.stem: file for file in modules}, folder)
        bundle({file.stem: file for file in classic}, folder, format="iife")

    sources = pyodide.sources("*.js", "*.mjs", "files.json")
    inputs = [(toolchain.PROJECT / "package-lock.json").read_bytes(), pack(sources)]
    folder = entry("scripts", inputs, "bundling the loader", make)
    return {file.name: (folder / file.name).read_bytes() for file in (*modules, *classic)}
