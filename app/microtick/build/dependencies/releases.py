"""One version of a package, as one file. It is fetched only when it is looked into."""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from email.parser import HeaderParser
from functools import cached_property

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from unearth import Link

from ..problems import Problem
from .network import Network, UnavailableError, matches
from .target import Target


@dataclass(eq=False, repr=False)
class Release:
    name: str
    version: Version
    link: Link
    network: Network
    target: Target

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @cached_property
    def content(self) -> bytes:
        try:
            content = self.network.file(self.link)
        except UnavailableError as error:
            raise self.unavailable(error) from None
        if not matches(content, self.link.hash_option or {}):
            raise self._refusal(f"{self.link.redacted} does not match its checksum")
        return content

    def unavailable(self, error: UnavailableError) -> Exception:
        return self._refusal(str(error))

    def _refusal(self, cause: str) -> Problem:
        return Problem(f"cannot install {self} for the browser: {cause}.")

    @cached_property
    def metadata(self) -> Message:
        data = self._metadata_beside() or self._metadata_inside()
        return HeaderParser().parsestr(data.decode("utf-8", "replace"))

    def _metadata_beside(self) -> bytes | None:
        """An index may serve it apart, which saves fetching wheels that are then passed over."""
        if beside := self.link.dist_info_link:
            given = self.link.dist_info_metadata
            checksums = {k: [v] for k, v in given.items()} if isinstance(given, dict) else {}
            with suppress(UnavailableError):
                data = self.network.file(beside)
                return data if matches(data, checksums) else None
        return None

    def _metadata_inside(self) -> bytes:
        with (
            suppress(zipfile.BadZipFile, zlib.error),
            zipfile.ZipFile(io.BytesIO(self.content)) as archive,
        ):
            if not self.link.is_wheel:
                return b""
            for name in archive.namelist():
                if re.fullmatch(r"[^/]+\.dist-info/METADATA", name):
                    return archive.read(name)
        raise self._refusal(f"{self.link.filename} is damaged, or is not a wheel")

    @property
    def extras(self) -> set[str]:
        return {canonicalize_name(name) for name in self.metadata.get_all("Provides-Extra", [])}

    def requires(self, extra: str = "") -> list[Requirement]:
        """What it needs in the browser, or what `extra` adds to that."""
        every = map(Requirement, self.metadata.get_all("Requires-Dist", []))
        applies = self.target.applies
        return [r for r in every if applies(r, extra) and not (extra and applies(r))]

    @cached_property
    def flaw(self) -> str | None:
        """Why the browser cannot use it, though its file's name says that it can."""
        python = self.link.requires_python
        if self.target.satisfies(python):
            python = self.metadata["Requires-Python"]
        if not self.target.satisfies(python):
            return f"{self} requires Python {python}, and the browser has {self.target.python}"
        try:
            for extra in ("", *self.extras):
                self.requires(extra)
        except ValueError as error:
            return f"{self} has a requirement that cannot be read ({str(error).splitlines()[0]})"
        return None
