"""The settings that `pip install` would follow, as the command `pip config` reports them."""

import ast
import os
import subprocess
import sys
from pathlib import Path

from ..problems import Problem
from . import target
from .addresses import as_url

_SECTIONS = ("global", "install", ":env:")  # a later one wins
_OTHER_NAMES = {"default-timeout": "timeout", "pypi-url": "index-url"}
_FOLLOWED = """index-url extra-index-url no-index find-links pre cert client-cert trusted-host proxy
    timeout""".split()
_UNREADABLE = "pip cannot read its settings. To see why, run: pip config list"


def _pip_config(*arguments: str) -> str:
    # The setting `quiet` would silence the answer, and -v would add to it.
    env = os.environ | {"PIP_QUIET": "0", "PIP_VERBOSE": "0", "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "pip", "config", *arguments]
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise Problem(_UNREADABLE)  # pip's own message may quote a line with a password
    return done.stdout


def _configured() -> dict[str, str]:
    listed: dict[str, set[str]] = {}
    for line in _pip_config("list").splitlines():
        key, _, value = line.partition("=")
        listed.setdefault(key, set()).add(ast.literal_eval(value))
    found: dict[str, str] = {}
    for section in _SECTIONS:
        for key, values in listed.items():
            name = key.removeprefix(f"{section}.")
            if name != key and (name := _OTHER_NAMES.get(name, name)) in _FOLLOWED:
                # The list has each file's value, and does not tell which of them wins.
                value = values.pop() if len(values) == 1 else _pip_config("get", key)
                found |= {name: value.strip()} if value.strip() else {}
    return found


class Settings:
    def __init__(self) -> None:
        pip = _configured()

        def is_on(name: str) -> bool:
            return pip.get(name, "").lower() in ("1", "y", "yes", "t", "true", "on")

        first = pip.get("index-url", "https://pypi.org/simple")
        indexes = [] if is_on("no-index") else [first, *pip.get("extra-index-url", "").split()]
        self.indexes = [as_url(index).rstrip("/") for index in indexes]
        self.find_links = [as_url(location) for location in pip.get("find-links", "").split()]
        self.pre = is_on("pre")
        self.cert, self.client_cert = (
            Path(pip[name]).expanduser().absolute() if name in pip else None
            for name in ("cert", "client-cert")
        )
        self.trusted_hosts = pip.get("trusted-host", "").split()
        proxy = pip.get("proxy", "")
        self.proxy = f"http://{proxy}" if proxy and "://" not in proxy else proxy
        try:
            self.timeout = float(pip.get("timeout", 15))
        except ValueError:
            raise Problem("pip's setting timeout must be a number of seconds.") from None
        public = f"https://cdn.jsdelivr.net/pyodide/v{target.pyodide_version()}/full"
        chosen = os.environ.get("MICROTICK_PYODIDE_PACKAGES")
        self.distribution = as_url(chosen or public).rstrip("/")
