"""What `microtick serve` serves: an app, built again whenever its files have changed."""

import threading
import time
from pathlib import Path

from ..build import apps
from ..build.archives import Files
from ..build.problems import Problem, say
from ..build.site import Site
from ..loader import PATHS

_CHECK_EVERY_SECONDS = 0.15


class LiveApp:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._checked = time.monotonic()
        version = apps.fingerprint(folder)
        self._site = self._build()
        self._publish(version)

    def _build(self) -> Site:
        return apps.build(self._folder, warnings=True, prerendering=False, compiling=False)

    def _publish(self, version: str) -> None:
        self._version = self._site.config["version"] = version
        self._files = self._site.all_files() | {PATHS["version"]: version.encode()}

    def files(self) -> Files:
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
            return self._files
