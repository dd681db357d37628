"""What `microtick serve` serves: an app, built again whenever its files have changed."""

import asyncio
import io
import threading
import time
import zlib
from pathlib import Path
from zipfile import ZipFile

from aiohttp import web

from ..build import apps
from ..build.archives import Files
from ..build.output.site import Site
from ..build.problems import Problem, say
from ..build.source import settings
from ..loader import PATHS
from . import page_script, proxy, terminal

_CHECK_EVERY_SECONDS = 0.15


def _checksums_for_python(site: Site) -> dict[str, int]:
    archives = (d for p, d in site.files.items() if p.startswith((PATHS["app"], PATHS["data"])))
    return {f.filename: f.CRC for data in archives for f in ZipFile(io.BytesIO(data)).infolist()}


class LiveApp:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._checked = time.monotonic()
        version = apps.fingerprint(folder)
        self._site = self._build()
        self._script = page_script.bundled()
        self._publish(version)

    def _build(self) -> Site:
        site = apps.build(self._folder, warnings=True, prerendering=False, compiling=False)
        # page/changes.js compares these.
        site.config["page"] = zlib.crc32(site.page.encode())
        site.config["python"] = _checksums_for_python(site)
        self._proxy = settings.read(settings.pyproject_in(self._folder)).proxy
        return site

    def _publish(self, version: str) -> None:
        self._version = self._site.config["version"] = version
        own = {PATHS["version"]: version.encode(), PATHS["serve"]: self._script}
        self._files = self._site.all_files() | own

    async def respond(self, request: web.BaseRequest) -> web.StreamResponse | None:
        """The answer to a request that is not for a file."""
        path = request.path[1:]
        if path == PATHS["terminal"]:
            return await terminal.respond(request, self._folder)
        await asyncio.to_thread(self._build_if_changed)
        if path in self._site.ignored:
            advice = "To publish it, list it under `include` in [tool.microtick]"
            terminal.show(f"microtick: the page asks for {path}, which .gitignore names. {advice}.")
        return await proxy.respond(request, self._proxy)

    def files(self) -> Files:
        return self._files

    def _build_if_changed(self) -> None:
        with self._lock:
            if time.monotonic() - self._checked > _CHECK_EVERY_SECONDS:
                version = apps.fingerprint(self._folder)
                if version != self._version:
                    try:
                        self._site = self._build()
                    except (Problem, OSError) as problem:
                        say(str(problem))
                        self._site.config["problem"] = str(problem)  # the page shows it too
                    self._publish(version)
                self._checked = time.monotonic()
