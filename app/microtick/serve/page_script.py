"""Bundles page/, the script that only the pages and workers of `microtick serve` load."""

from pathlib import Path

from ..build import runtime, scripts
from ..build.archives import pack
from ..build.cache import entry
from ..loader import NAMES

_ENTRY = Path(__file__).parent / "page" / NAMES["serve"]


def bundled() -> bytes:
    folder = entry(
        "serve",
        [pack(runtime.sources("*.js", "*.mjs", "files.json"))],
        "bundling the script of serve",
        lambda folder: scripts.bundle({_ENTRY.stem: _ENTRY}, folder),
    )
    return (folder / _ENTRY.name).read_bytes()
