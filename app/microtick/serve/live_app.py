"""What `microtick serve` serves: an app, built again whenever its files have changed."""

import threading
import time
from pathlib import Path

from . import apps
from .archives import Files
from .problems import Problem, say
from .site import PREFIX

_LOOK_EVERY_SECONDS = 0.15


class LiveApp:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._looked = time.monotonic()
        version = apps.fingerprint(folder)
        self._site = apps.build(folder)
        self._publish(version)

    def _publish(self, version: str) -> None:
        self._version = self._site.config["version"] = version
        self._files = self._site.all_files() | {PREFIX + "version": version.encode()}

    def files(self) -> Files:
        with self._lock:
            if time.monotonic() - self._looked > _LOOK_EVERY_SECONDS:
                version = apps.fingerprint(self._folder)
                if version != self._version:
                    try:
                        self._site = apps.build(self._folder)
                    except (Problem, OSError) as problem:
                        say(str(problem))
                        self._site.config["problem"] = str(problem)  # the page shows it too
                    self._publish(version)
                self._looked = time.monotonic()
            return self._files
