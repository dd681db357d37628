"""Decides which packages come from Pyodide's distribution: those that no index has as new.

uv chooses the versions.
"""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from packaging.requirements import Requirement
from packaging.version import Version

from .distribution import PATCHED, Distribution, unpatched
from .uv import Resolution, Uv, UvError


class Resolver:
    def __init__(self, wanted: Sequence[Requirement], uv: Uv, distribution: Distribution) -> None:
        self._wanted, self._uv, self._distribution = wanted, uv, distribution
        self._patched = PATCHED.keys() & distribution.wheels.keys()
        # In an index, the name of a shared library belongs to some other project.
        self._never_from_index = {"microtick", *distribution.libraries, *self._patched}
        self._urls: list[str] = []

    def resolve(self) -> Resolution:
        while True:
            resolution = self._prefer_indexes(self._newest())
            stubs = self.from_distribution(resolution) - self._distribution.downloaded
            if not stubs:
                break
            for name in sorted(stubs):  # real wheels add bounds and extras, so uv chooses again
                self._distribution.download(name)
        for name in sorted(self._patched & resolution.versions.keys()):
            advice = f"Allow {name}=={self._distribution.version(name)}, which Pyodide has patched."
            resolution.warnings.append(f"{unpatched(name)}. {advice}")
        return resolution

    def needing(self, name: str) -> list[Requirement]:
        """The app's requirements that bring this package with them."""
        found = []
        for each in self._wanted:
            with suppress(UvError):
                if name in Resolver([each], self._uv, self._distribution)._newest().files:
                    found.append(each)
        return found

    def _newest(self) -> Resolution:
        """The newest versions that fit, from the indexes and the distribution alike."""
        while True:
            try:
                return self._run_uv()
            except UvError as error:
                # uv takes a dependency's URL only as a constraint, and says which to add.
                url = re.search(r"Consider adding `(.+? @ .+?)` to your", str(error))
                named = set(re.findall(r"[\w-]+", str(error)))
                if url and url[1] not in self._urls:
                    self._urls.append(url[1])
                elif ruled_out := named & self._patched & self._never_from_index:
                    self._never_from_index -= ruled_out
                else:
                    raise

    def _prefer_indexes(self, resolution: Resolution) -> Resolution:
        """Tries an index for each package of the distribution.

        Only what that package needs may get older for it, since Pyodide drops some bounds.
        """
        replaced: set[str] = set()
        for name in sorted(self.from_distribution(resolution) - self._never_from_index):
            free = self._distribution.needed_by(name)
            floors = [
                f"{n}>={Version(version).public}"
                for n, version in resolution.versions.items()
                if n not in free
            ]
            with suppress(UvError):
                resolution = self._run_uv(replaced | {name}, floors)
                replaced.add(name)
        return resolution

    def _run_uv(self, without: Collection[str] = (), floors: Sequence[str] = ()) -> Resolution:
        wheels = self._distribution.wheels
        constraints = [f"{name} @ {wheels[name].as_uri()}" for name in self._never_from_index]
        left_out = {*without, *self._never_from_index, *self._patched}
        offered = [path for name, path in wheels.items() if name not in left_out]
        return self._uv.resolve(self._wanted, [*constraints, *self._urls, *floors], offered)

    def from_distribution(self, resolution: Resolution) -> set[str]:
        return {name for name, files in resolution.files.items() if self._distribution.holds(files)}
