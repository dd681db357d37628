"""Bundles the JavaScript and the styles that a page loads, each entry into one file."""

import json
from collections.abc import Mapping
from pathlib import Path

from .. import loader
from . import packages, runtime
from .archives import Files, pack
from .cache import entry
from .packages import BUILD, PACKAGE

LOADERS = ("boot", "worker", "embed", "embedBoot")


def bundle(entries: Mapping[str, Path], folder: Path) -> None:
    """Write each entry, with all that it imports, under its name in `folder`."""
    settings = {
        "modules": str(packages.node_modules()),
        "loader": str(loader.FOLDER),
        "out": str(folder),
        "entries": {name: str(file) for name, file in entries.items()},
        "halves": {
            name.removeprefix("microtick/").removesuffix(".js"): str(PACKAGE.parent / name)
            for name in runtime.halves()
        },
    }
    command = [packages.node(), str(BUILD / "node" / "bundle.mjs"), json.dumps(settings)]
    packages.run(command, "bundling the page's JavaScript failed")


def bundles() -> Files:
    """The loader's scripts by name, and those of the talk and the contests by path."""
    scripts = [loader.FOLDER / loader.NAMES[role] for role in LOADERS]
    entries = {file.stem: file for file in scripts}
    for pattern in ("talk/styles/talk.css", "talk/js/*.js", "contests/**/*.js"):
        for file in PACKAGE.glob(pattern):
            entries[file.relative_to(PACKAGE).with_suffix("").as_posix()] = file
    sources = runtime.sources("*.js", "*.mjs", "*.css", "files.json")
    inputs = [(packages.PROJECT / "package-lock.json").read_bytes(), pack(sources)]
    doing = "bundling the page's JavaScript"
    folder = entry("scripts", inputs, doing, lambda folder: bundle(entries, folder))
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in folder.rglob("*")
        if file.suffix in (".js", ".css")
    }
