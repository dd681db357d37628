"""Finds Node, fetches the pinned npm packages and wheels, and runs commands."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from ..cache import entry
from ..problems import Problem

BUILD = Path(__file__).parent.parent
NODE_SCRIPTS = BUILD / "runtime" / "node"
PACKAGE = BUILD.parent
# Where package.json is: in the wheel, or at the top of a checkout.
PROJECT = BUILD / "project" if (BUILD / "project").is_dir() else PACKAGE.parent.parent

_NPM_FLAGS = (
    *("--ignore-scripts", "--no-audit", "--no-fund"),
    *("--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--fetch-timeout=60000"),
)


def run(
    command: Sequence[str | Path],
    failure: str,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> str:
    """The command's output. If it fails, a Problem: `failure`, and the most telling line."""
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        telling = [line for line in lines if re.search(r"ERROR|Error\b.*:|error code", line)]
        cause = (telling or lines or [f"exit code {done.returncode}"])[-1]
        raise Problem(f"{failure} ({cause[:400]})")
    return done.stdout


def program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise Problem(
            f"{name} is not on PATH. Install Node 20 or newer, which brings node and npm."
        )
    return found


@cache
def node() -> str:
    version = run([program("node"), "--version"], "node does not start").strip()
    if int(version.lstrip("v").split(".")[0]) < 20:
        raise Problem(f"Node 20 or newer is needed, and this is {version}.")
    return program("node")


def _pins(section: str) -> dict[str, str]:
    pins: dict[str, str] = json.loads((PROJECT / "package.json").read_bytes())[section]
    return pins


def _in_checkout(pins: dict[str, str]) -> bool:
    try:
        return all(
            json.loads((PROJECT / "node_modules" / name / "package.json").read_bytes())["version"]
            == version.rpartition("@")[2]  # an alias has a package's name before it
            for name, version in pins.items()
        )
    except (OSError, ValueError):
        return False


@cache
def node_modules() -> Path:
    """A node_modules with Pyodide, the bundler and the other pinned packages."""
    if _in_checkout(_pins("dependencies")):
        return PROJECT / "node_modules"

    def fetch(folder: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(PROJECT / name, folder / name)
        failure = "npm could not fetch the browser runtime. The first run needs the network."
        run([program("npm"), "ci", "--omit=dev", *_NPM_FLAGS], failure, cwd=folder)

    lock = (PROJECT / "package-lock.json").read_bytes()
    return entry("npm", [lock], "fetching Pyodide through npm", fetch) / "node_modules"


def npm_peer(name: str) -> Path:
    """The folder of a development dependency that a benchmark runs beside ours."""
    version = _pins("devDependencies")[name]
    if _in_checkout({name: version}):
        return PROJECT / "node_modules" / name

    def fetch(folder: Path) -> None:
        (folder / "package.json").write_text("{}")
        command = [program("npm"), "install", f"{name}@{version}", *_NPM_FLAGS]
        run(command, f"npm could not fetch {name}.", cwd=folder)

    pin = f"{name}@{version}"
    return entry("peer", [pin.encode()], f"fetching {pin}", fetch) / "node_modules" / name


def wheels(group: str) -> list[Path]:
    """The wheels of one group in wheels.toml."""
    pins = tomllib.loads(Path(__file__).with_name("wheels.toml").read_text("utf-8"))[group]

    def fetch(folder: Path) -> None:
        flags = ["--no-deps", "--only-binary=:all:", "--python-version=3.14", "--retries=1"]
        command = [sys.executable, "-m", "pip", "download", *flags, "--dest", str(folder), *pins]
        run(command, f"pip could not fetch {pins[0]}. The first run needs the network.")

    folder = entry(f"wheels-{group}", [" ".join(pins).encode()], f"fetching {pins[0]}", fetch)
    return sorted(folder.glob("*.whl"))
