"""An app's dependencies, resolved and installed for the browser by uv at build time.

listed        reads the requirements in pyproject.toml
target        describes the browser's Python
pip_settings  asks pip for its settings, and for an HTTP session that follows them
uv            runs uv with those settings
distribution  offers the packages of Pyodide's distribution to uv
resolver      decides which packages come from the distribution
refusals      words a failure
passwords     keeps credentials out of messages
"""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from packaging.requirements import Requirement

from ... import __version__
from ..archives import Files, pack
from ..cache import entry
from ..problems import Problem, say
from . import listed, target
from .distribution import Distribution
from .passwords import redact, without_credentials
from .pip_settings import Settings
from .refusals import refusal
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
            files = _install(wanted, settings, Path(scratch))
        (folder / "installed.zip").write_bytes(pack(files | _load_ahead(files)))

    parts = [*map(str, wanted), *settings.indexes, *settings.find_links, settings.distribution]
    key = [list(map(without_credentials, parts)), settings.pip.pre, __version__]
    inputs = [json.dumps([key, target.lock()]).encode(), Path(__file__).read_bytes()]
    inputs += [wheel.read_bytes() for wheel in map(listed.local_wheel, wanted) if wheel]
    names = ", ".join(map(listed.shown, wanted))
    folder = entry("dependencies", inputs, f"installing {names}", make)
    return (folder / "installed.zip").read_bytes()


def _install(wanted: Sequence[Requirement], settings: Settings, work: Path) -> Files:
    with settings.session() as session:
        sources = settings.check_sources(session, wanted[0].name)
        uv = Uv(settings, sources, work)
        distribution = Distribution(settings.distribution, session, work / "distribution")
        try:
            resolution = Resolver(wanted, uv, distribution).resolve()
            files = uv.install(resolution)
        except UvError as error:
            raise refusal(wanted, str(error), sources.errors + distribution.errors) from None
    if resolution.versions:  # wheels that are given by URL need no source
        for cause in sources.errors + distribution.errors:
            say(redact(f"{cause}. The versions were chosen without it."))
    for warning in resolution.warnings:
        say(redact(warning))
    return files


def _load_ahead(files: Files) -> Files:
    """If one library is large, the loader loads them all before main.py, since any may need it."""
    libraries = [name for name in sorted(files) if ".so" in name and files[name][:4] == b"\0asm"]
    if all(len(files[name]) < _LARGE_LIBRARY for name in libraries):
        return {}
    paths = [f"{target.site_packages()}/{name}" for name in libraries]
    return {"load-ahead.json": json.dumps(paths).encode()}
