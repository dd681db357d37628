"""An app's dependencies: chosen for the browser, and installed at build time by micropip."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from packaging.requirements import Requirement

from ... import __version__
from .. import packages
from ..archives import pack, unpack
from ..cache import entry
from ..problems import Problem
from ..runtime import pyodide_command
from . import listed, settings
from .passwords import hidden
from .target import target

_INSTALL = packages.BUILD / "node" / "install_dependencies.py"


def install(folder: Path, pyproject: str) -> bytes | None:
    """An archive of what the app in `folder` depends on, if it depends on anything."""
    try:
        wanted = listed.requirements(folder, pyproject)
        return _archive(wanted) if wanted else None
    except Problem as problem:
        raise Problem(hidden(" ".join(str(problem).splitlines()))) from None


def _archive(wanted: Sequence[Requirement]) -> bytes:
    chosen = settings.read()

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            (folder / "installed.zip").write_bytes(_installed(wanted, chosen, Path(scratch)))

    names = [listed.shown(requirement) for requirement in wanted]
    places = [*chosen.indexes, *chosen.find_links, chosen.distribution]
    key = [[hidden(str(part)) for part in (*wanted, *places)], chosen.pre, __version__]
    inputs = [json.dumps(key).encode(), _INSTALL.read_bytes(), settings.lock()]
    inputs += [wheel.read_bytes() for wheel in map(listed.local_wheel, wanted) if wheel]
    folder = entry("dependencies", inputs, f"installing {', '.join(names)}", make)
    return (folder / "installed.zip").read_bytes()


def _installed(wanted: Sequence[Requirement], chosen: settings.Settings, work: Path) -> bytes:
    # These take a while to import, and most builds find their result in the cache.
    from .network import Network
    from .resolver import resolve
    from .sources import Sources

    (work / "chosen").mkdir()
    with Network(chosen) as network:
        for release in resolve(wanted, Sources(chosen, network, target())):
            (work / "chosen" / release.link.filename).write_bytes(release.content)
    names = ", ".join(map(listed.shown, wanted))
    command = pyodide_command(_INSTALL, work, packages.wheels("micropip"))
    packages.run(command, f"cannot install {names} for the browser: micropip failed")
    return pack(unpack((work / "installed.zip").read_bytes()))
