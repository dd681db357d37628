"""Pyodide's distribution, as a folder of wheels that uv can choose from.

At first each wheel is a stub, with only the metadata that the lock file gives. A stub that uv
chooses is replaced by the real files. So nothing is downloaded for an app that needs none of them.
"""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ... import __version__
from ..archives import Files, pack, unpack
from . import target
from .addresses import local_path
from .network import DownloadError, Network

# Packages that the distribution has patched, and why an index's wheel fails in a browser.
# The lock file does not mark them.
PATCHED = {"httpx": "opens sockets", "zarr": "starts threads"}


class DistributionError(Exception):
    """The package `name` is needed, and cannot be had."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(cause)
        self.name = name


class Distribution:
    def __init__(self, url: str, network: Network, folder: Path) -> None:
        self._url, self._network, self._folder = url, network, folder.resolve()
        self._packages = {
            str(canonicalize_name(name)): package
            for name, package in target.lock()["packages"].items()
            if package["file_name"].endswith(".whl") or package["package_type"] == "shared_library"
        }
        self.downloaded: set[str] = set()
        self.libraries = {n for n, p in self._packages.items() if p["file_name"].endswith(".zip")}
        self.wheels: dict[str, Path] = {}  # by name, all that are on offer
        folder.mkdir()
        for name, package in self._packages.items():
            self._write_wheel(name, package["version"], {}, package["depends"])
        # microtick is in every build. This stub only tells uv which version.
        self._write_wheel("microtick", __version__, {}, [])

    def version(self, name: str) -> str:
        return str(self._packages[name]["version"])

    def needed_by(self, name: str) -> set[str]:
        return {str(canonicalize_name(each)) for each in self._packages[name]["depends"]} - {name}

    def holds(self, paths: Iterable[str]) -> bool:
        """Whether any of these wheels is ours. uv runs in the parent folder."""
        return any((self._folder.parent / path).resolve().parent == self._folder for path in paths)

    def download(self, name: str) -> None:
        """Replaces the stub."""
        package, version = self._packages[name], self.version(name)
        try:
            content = self._read(package["file_name"])
        except DownloadError as error:
            why = f", since {unpatched(name)}" if name in PATCHED else ""
            cause = f"{name} {version} comes from Pyodide's distribution{why}. But {error}"
            raise DistributionError(name, cause) from None
        if hashlib.sha256(content).hexdigest() != package["sha256"]:
            raise DistributionError(name, f"{package['file_name']} does not match its checksum")
        self._write_wheel(name, version, unpack(content), package["depends"])
        self.downloaded.add(name)

    def _read(self, file: str) -> bytes:
        if folder := local_path(self._url):
            try:
                return (folder / file).read_bytes()
            except OSError as error:
                raise DownloadError(
                    str(folder / file), f"cannot be read ({error.strerror})"
                ) from None
        return self._network.get(f"{self._url}/{quote(file)}", source=self._url)

    def _write_wheel(self, name: str, version: str, files: Files, depends: list[str]) -> None:
        """Writes `files` as a wheel that requires `depends`. Stubs and libraries get metadata."""
        stem = f"{name.replace('-', '_')}-{version}"
        path = next((n for n in files if re.fullmatch(r"[^/]+\.dist-info/METADATA", n)), None)
        if path is None:
            path = f"{stem}.dist-info/METADATA"
            files = files | {
                path: f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode(),
                f"{stem}.dist-info/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
                f"{stem}.dist-info/RECORD": b"",
            }
        head, _, body = files[path].replace(b"\r\n", b"\n").decode().partition("\n\n")
        lines = [line for line in head.splitlines() if not line.startswith("Requires-Dist:")]
        declared = re.findall(r"(?m)^Requires-Dist:(.*)", head)
        lines += [f"Requires-Dist: {text}" for text in self._requires(depends, declared)]
        self.wheels[name] = self._folder / f"{stem}-py3-none-any.whl"
        metadata = "\n".join([*lines, "", body]).encode()
        self.wheels[name].write_bytes(pack(files | {path: metadata}))

    def _requires(self, depends: list[str], declared: Iterable[str]) -> list[str]:
        """The lock file says what is needed, since Pyodide adds and drops some dependencies.

        The wheel adds its extras, and those of its bounds that the distribution itself meets.
        """
        names = [str(canonicalize_name(name)) for name in depends]
        kept = []
        for text in declared:
            with suppress(InvalidRequirement):
                requirement = Requirement(text)
                name, bounds = canonicalize_name(requirement.name), requirement.specifier
                met = name not in self._packages or bounds.contains(self.version(name), True)
                if "extra" in str(requirement.marker) or (name in names and met):
                    kept.append(str(requirement))
        return names + kept


def unpatched(name: str) -> str:
    return f"an index's {name} {PATCHED[name]}, which a browser does not allow"
