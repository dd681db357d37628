"""Pyodide's own distribution, known by its lock file."""

import json
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from unearth import Link

from . import settings
from .network import Network, UnavailableError
from .releases import Release
from .target import Target


@dataclass(eq=False, repr=False)
class Distributed(Release):
    depends: list[str]
    others: dict[str, "Distributed"]
    trouble: str | None = None  # why it could not be fetched

    def unavailable(self, error: UnavailableError) -> Exception:
        return error

    def requires(self, extra: str = "") -> list[Requirement]:
        """The lock says what it needs, since Pyodide adds and drops some. The wheel adds bounds."""
        declared = super().requires(extra)
        if extra:
            return declared
        needed = []
        for name in self.depends:
            other = self.others.get(name)
            if other and not other.link.is_wheel:
                # A shared library, which an index's package of the same name is not.
                needed.append(Requirement(f"{name} @ {other.link.url}"))
                continue
            bounds = [
                requirement
                for requirement in declared
                if canonicalize_name(requirement.name) == name
                and (not other or requirement.specifier.contains(other.version, prereleases=True))
            ]
            needed += bounds or [Requirement(name)]
        return needed

    @cached_property
    def flaw(self) -> str | None:
        try:
            self.content
        except UnavailableError as error:
            self.trouble = f"{self} is in Pyodide's distribution, but {error}"
            return f"{self.trouble}. MICROTICK_PYODIDE_PACKAGES can name a copy"
        return super().flaw


def distributed(url: str, network: Network, target: Target) -> dict[str, Distributed]:
    """By name: its wheels, and the archives of its shared libraries."""
    releases: dict[str, Distributed] = {}
    for key, package in json.loads(settings.lock())["packages"].items():
        name, file = canonicalize_name(key), package["file_name"]
        if file.endswith(".whl") or package["package_type"] == "shared_library":
            link = Link(f"{url}/{quote(file)}", hashes={"sha256": package["sha256"]})
            depends: list[str] = [canonicalize_name(other) for other in package["depends"]]
            version = Version(package["version"])
            releases[name] = Distributed(name, version, link, network, target, depends, releases)
    return releases
