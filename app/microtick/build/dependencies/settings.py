"""Where packages come from: pip's settings, and Pyodide's distribution."""

import ast
import json
import os
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .. import packages
from ..problems import Problem

_ALIASES = {"default-timeout": "timeout", "pypi-url": "index-url"}


@dataclass(frozen=True, repr=False)  # the URLs may hold passwords
class Settings:
    indexes: list[str]
    find_links: list[str]
    distribution: str
    pre: bool
    trusted_hosts: list[str]
    cert: str | None
    client_cert: str | None
    proxy: str | None
    timeout: float


def lock() -> bytes:
    """The list of what the distribution holds."""
    return (packages.node_modules() / "pyodide" / "pyodide-lock.json").read_bytes()


def read() -> Settings:
    pip = _pip_options(frozenset(item for item in os.environ.items() if item[0].startswith("PIP_")))

    def is_on(name: str) -> bool:
        return pip.get(name, "").lower() in ("1", "true", "t", "yes", "y", "on")

    indexes = [pip.get("index-url", "https://pypi.org/simple")]
    indexes += pip.get("extra-index-url", "").split()
    try:
        timeout = float(pip.get("timeout", 15))
    except ValueError:
        raise Problem(f"pip's timeout is not a number: {pip['timeout']}") from None
    return Settings(
        indexes=[] if is_on("no-index") else [_url(index).rstrip("/") for index in indexes],
        find_links=[_url(place) for place in pip.get("find-links", "").split()],
        distribution=_url(os.environ.get("MICROTICK_PYODIDE_PACKAGES") or _public()).rstrip("/"),
        pre=is_on("pre"),
        trusted_hosts=pip.get("trusted-host", "").split(),
        cert=pip.get("cert"),
        client_cert=pip.get("client-cert"),
        proxy=pip.get("proxy"),
        timeout=timeout,
    )


def _public() -> str:
    package = json.loads((packages.node_modules() / "pyodide" / "package.json").read_bytes())
    return f"https://cdn.jsdelivr.net/pyodide/v{package['version']}/full"


def _url(place: str) -> str:
    is_url = "://" in place or place.startswith("file:")
    return place if is_url else Path(place).expanduser().absolute().as_uri()


@cache
def _pip_options(variables: frozenset[tuple[str, str]]) -> dict[str, str]:
    """What `pip install` would take from its files and the environment."""
    command = [sys.executable, "-m", "pip", "config", "list"]
    env = os.environ | dict(variables)
    env |= {"PIP_QUIET": "0", "PIP_VERBOSE": "0", "PYTHONIOENCODING": "utf-8"}
    failure = "pip cannot read its settings. Try: pip config list"
    try:
        lines = packages.run(command, failure, env=env).splitlines()
    except Problem:
        raise Problem(failure) from None  # pip may quote a line with a password
    options = {}
    for section in ("global.", "install.", ":env:."):
        for line in lines:
            if line.startswith(section):
                name, _, quoted = line.removeprefix(section).partition("=")
                if value := ast.literal_eval(quoted).strip():
                    options[_ALIASES.get(name, name)] = value
    return options
