"""Bundles page/, the script that only the pages and workers of `microtick serve` load."""

from pathlib import Path

from ..build.archives import pack
from ..build.cache import entry
from ..build.runtime import bundler, pyodide
from ..loader import NAMES

_ENTRY = Path(__file__).parent / "page" / NAMES["serve"]


def bundled() -> bytes:
    folder = entry(
        "serve",
        [pack(pyodide.sources("*.js", "*.mjs", "files.json"))],
        "bundling the script of serve",
        lambda folder: bundler.bundle({_ENTRY.stem: _ENTRY}, folder),
    )
    return (folder / _ENTRY.name).read_bytes()
