"""The browser's Python, as the pinned Pyodide describes itself."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from .. import packages
from ..cache import entry
from ..runtime import pyodide_command
from . import settings

_DESCRIBE = packages.BUILD / "node" / "describe_target.py"


@dataclass(frozen=True)
class Target:
    tags: dict[str, int]  # the wheel tags that it takes; 0 is the best
    markers: dict[str, str]

    @property
    def python(self) -> str:
        return self.markers["python_full_version"]

    @property
    def platform(self) -> str:
        return next(iter(self.tags)).rpartition("-")[2]

    def applies(self, requirement: Requirement, extra: str = "") -> bool:
        marker = requirement.marker
        return marker is None or marker.evaluate(self.markers | {"extra": extra})

    def satisfies(self, requires_python: str | None) -> bool:
        try:
            return SpecifierSet(requires_python or "").contains(self.python, prereleases=True)
        except InvalidSpecifier:
            return True  # pip ignores these too


@cache
def target() -> Target:
    def make(folder: Path) -> None:
        command = pyodide_command(_DESCRIBE, folder, packages.wheels("micropip"))
        packages.run(command, "Pyodide could not describe itself")

    inputs = [
        settings.lock(),
        _DESCRIBE.read_bytes(),
        (packages.BUILD / "wheels.toml").read_bytes(),
    ]
    folder = entry("target", inputs, "asking Pyodide which wheels it takes", make)
    described = json.loads((folder / "target.json").read_bytes())
    return Target({tag: rank for rank, tag in enumerate(described["tags"])}, described["markers"])
