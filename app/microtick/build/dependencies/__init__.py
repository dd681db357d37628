"""An app's dependencies, resolved and installed for the browser by uv at build time.

listed        reads the requirements in pyproject.toml
target        describes the browser's Python
pip_settings  asks pip for its settings
network       checks that each index answers, and downloads
uv            runs uv with those settings
distribution  offers the packages of Pyodide's distribution to uv
resolver      decides which packages come from the distribution
refusals      words a failure
addresses     reads URLs, and keeps their credentials out of messages
"""

import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ... import __version__
from ..archives import Files, pack
from ..cache import entry
from ..problems import Problem, say_once
from . import listed, target
from .addresses import redact, without_credentials
from .distribution import Distribution, DistributionError
from .network import DownloadError, Network
from .pip_settings import Settings
from .refusals import refusal, refusal_by_uv
from .resolver import Resolver
from .uv import Uv, UvError

# On a page's thread, Chromium compiles nothing larger than this during an import.
_LARGE_LIBRARY = 8 * 1024 * 1024


def install(folder: Path, pyproject: str) -> bytes | None:
    """An archive of what the app in `folder` depends on, if it depends on anything."""
    try:
        wanted = listed.requirements(folder, pyproject)
        return _cached_archive(wanted) if wanted else None
    except Problem as problem:
        raise Problem(redact(" ".join(str(problem).splitlines()))) from None


def _cached_archive(wanted: Sequence[Requirement]) -> bytes:
    settings = Settings()

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            files, said = _install(wanted, settings, Path(scratch))
        (folder / "said.txt").write_text(redact("\n".join(said)), "utf-8")
        (folder / "installed.zip").write_bytes(pack(files | _load_ahead(files)))

    parts = [*map(str, wanted), *settings.indexes, *settings.find_links, settings.distribution]
    key = [list(map(without_credentials, parts)), settings.pre, __version__]
    inputs = [json.dumps([key, target.lock()]).encode(), Path(__file__).read_bytes()]
    inputs += [wheel.read_bytes() for wheel in map(listed.local_wheel, wanted) if wheel]
    names = ", ".join(map(listed.shown, wanted))
    folder = entry("dependencies", inputs, f"installing {names}", make)
    for line in (folder / "said.txt").read_text("utf-8").splitlines():
        say_once(line)
    return (folder / "installed.zip").read_bytes()


def _install(
    wanted: Sequence[Requirement], settings: Settings, work: Path
) -> tuple[Files, list[str]]:
    """The files, and what to tell the user: their versions, and any warnings."""
    network = Network(settings, work)
    uv = Uv(settings, network.certificates, work)
    distribution = Distribution(settings.distribution, network, work / "distribution")
    resolver = Resolver(wanted, uv, distribution)
    try:
        network.check_links()
        network.check_indexes(first := canonicalize_name(wanted[0].name))
        resolution = resolver.resolve()
        for name in sorted(resolution.versions.keys() - {first}):
            network.check_indexes(name)
        files = uv.install(resolution)
    except DownloadError as error:
        advice = "Build again when every index answers, or take this one out of pip's settings"
        raise refusal(wanted, advice, str(error)) from None
    except DistributionError as error:
        advice = "Check your network, or name a copy of the files in MICROTICK_PYODIDE_PACKAGES"
        raise refusal(resolver.needing(error.name) or wanted, advice, str(error)) from None
    except UvError as error:
        raise refusal_by_uv(wanted, str(error)) from None
    of_pyodide = resolver.from_distribution(resolution)
    versions = [
        f"{found[1]} {found[2]}" + " (Pyodide's)" * (canonicalize_name(found[1]) in of_pyodide)
        for name in sorted(files, key=str.lower)
        if (found := re.fullmatch(r"([^/]+)-([^/]+)\.dist-info/METADATA", name))
    ]
    return files, [f"dependencies: {', '.join(versions)}", *resolution.warnings]


def _load_ahead(files: Files) -> Files:
    """If one library is large, the loader loads them all before main.py, since any may need it."""
    libraries = [name for name in sorted(files) if ".so" in name and files[name][:4] == b"\0asm"]
    if all(len(files[name]) < _LARGE_LIBRARY for name in libraries):
        return {}
    paths = [f"{target.site_packages()}/{name}" for name in libraries]
    return {"load-ahead.json": json.dumps(paths).encode()}
