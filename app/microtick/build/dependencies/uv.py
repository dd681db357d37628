"""Runs uv for the browser's Python, with pip's settings and none of uv's own."""

import html
import math
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path

from packaging.requirements import Requirement
from uv import find_uv_bin

from ..archives import Files
from . import target
from .addresses import local_path
from .pip_settings import Settings

# Scripts for the host, and uv's notes, which hold paths and URLs of this machine.
_FOR_THE_HOST = re.compile(r"\.lock$|(bin|Scripts)/|[^/]+\.dist-info/(direct_url|uv_cache)\.json")


class UvError(Exception):
    """Holds all that uv has printed."""


@dataclass(repr=False)
class Resolution:
    lock: str  # the text of a pylock.toml
    versions: dict[str, str]  # by name, without the packages that were given by URL
    files: dict[str, list[str]]  # by name, the path of each wheel that fits, or "" if it is remote
    warnings: list[str]


class Uv:
    def __init__(self, settings: Settings, certificates: Path, work: Path) -> None:
        self._work = work
        self._environment = _environment(settings, certificates)
        self._options = [
            *("--no-config", "--color=never", "--no-progress", f"--cache-dir={work / 'cache'}"),
            *(f"--python={sys.executable}", f"--python-version={target.python()}"),
            *(f"--python-platform=wasm32-{target.abi()}", "--only-binary=:all:"),
            "--index-strategy=unsafe-best-match",  # as pip: the best version of all the indexes
            *(f"--allow-insecure-host={host}" for host in settings.trusted_hosts),
        ]
        self._prerelease = "allow" if settings.pre else "if-necessary"
        # pip's find-links may also be a wheel, or a folder of HTML pages.
        found = [url for url in settings.find_links if (local_path(url) or Path()).exists()]
        self._wheels = [url for url in found if url.endswith(".whl")]
        links = [url for url in found if url not in self._wheels]
        for folder in filter(None, map(local_path, list(links))):
            links += [page.as_uri() for page in sorted(folder.glob("*.html"))]
        # These are variables, since other users can read a command's arguments.
        first, *others = settings.indexes or [""]
        self._options += [] if first else ["--no-index"]
        self._environment |= {
            "UV_DEFAULT_INDEX": first,
            "UV_INDEX": " ".join(others),
            "UV_FIND_LINKS": ",".join(url.replace(",", "%2C") for url in (*links, "wheels.html")),
        }

    def resolve(
        self, wanted: Sequence[Requirement], constraints: Iterable[str], wheels: Iterable[Path]
    ) -> Resolution:
        """Chooses among the sources and `wheels`. microtick is in every build, so is left out."""
        urls = [*self._wheels, *(wheel.as_uri() for wheel in wheels)]
        self._write("wheels.html", (f'<a href="{html.escape(url)}"></a>' for url in urls))
        self._write("wanted.txt", map(str, wanted))
        self._write("constraints.txt", constraints)
        done = self._run(
            *("compile", "wanted.txt", "--constraints=constraints.txt"),
            *("--format=pylock.toml", "--no-emit-package=microtick"),
            f"--prerelease={self._prerelease}",
            # As in pip, a bound that names a pre-release asks for the newest one.
            *(f"--prerelease-package={r.name}=allow" for r in wanted if r.specifier.prereleases),
        )
        versions, files = {}, {}
        for package in tomllib.loads(done.stdout).get("packages", []):
            name, fitting = package["name"], package.get("wheels") or [package.get("archive", {})]
            files[name] = [
                w.get("path") or str(local_path(w.get("url", "")) or "") for w in fitting
            ]
            if "wheels" in package:
                versions[name] = package["version"]
        return Resolution(done.stdout, versions, files, re.findall(r"warning: (.*)", done.stderr))

    def install(self, resolution: Resolution) -> Files:
        # uv would compare this field with the host's Python.
        self._write("pylock.toml", [re.sub(r"(?m)^requires-python = .*", "", resolution.lock)])
        self._run("install", "-r", "pylock.toml", "--target=installed", "--link-mode=copy")
        root, files = self._work / "installed", {}
        for file in root.rglob("*"):
            name = file.relative_to(root).as_posix()
            if file.is_file() and not _FOR_THE_HOST.match(name):
                files[name] = file.read_bytes()
                if name.endswith(".dist-info/RECORD"):
                    lines = files[name].decode().splitlines(keepends=True)
                    files[name] = "".join(filterfalse(_FOR_THE_HOST.match, lines)).encode()
        return files

    def _write(self, name: str, lines: Iterable[str]) -> None:
        (self._work / name).write_text("\n".join(lines), "utf-8")

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [find_uv_bin(), "pip", *arguments, *self._options],
            cwd=self._work,
            env=self._environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise UvError(done.stderr)
        return done


def _environment(pip: Settings, certificates: Path) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if not name.startswith("UV_")}
    timeout = str(math.ceil(pip.timeout))
    env |= {"UV_HTTP_TIMEOUT": timeout, "UV_HTTP_CONNECT_TIMEOUT": timeout}
    env |= {"UV_HTTP_RETRIES": "1", "UV_NO_WRAP": "1", "UV_SYSTEM_CERTS": "1"}
    if pip.proxy:
        env = {name: value for name, value in env.items() if not name.upper().endswith("_PROXY")}
        env |= {"HTTP_PROXY": pip.proxy, "HTTPS_PROXY": pip.proxy}
    if pip.cert:
        env["SSL_CERT_FILE"] = str(certificates)
    if pip.client_cert:
        env["SSL_CLIENT_CERT"] = str(pip.client_cert)
    return env
