"""Chooses the imports that the browser runs once, and saves in its snapshot.

top_imports  finds the imports of dependencies that the app runs first
trial        runs them and the setting `preload`, and tells which would be wrong on a later visit

Both are scripts for Pyodide under Node.
"""

import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..archives import Files
from ..cache import entry
from ..problems import StepSkipped, say_once
from ..runtime import pyodide, toolchain

_HERE = Path(__file__).parent
_TRIAL, _CLOCK = _HERE / "trial.py", _HERE / "count-clock-readings.cjs"
_IN_THE_PAGE = toolchain.PACKAGE / "startup" / "snapshot.py"
_TIME_LIMIT_S = 180


class Import(NamedTuple):
    name: str  # of the dependency, or of the module in `preload`
    statement: str


def imports_to_save(
    python: Files, dependencies: bytes | None, preload: Sequence[str] = (), *archives: bytes
) -> list[str]:
    """Import statements. `python` has the app's files, and `archives` what `preload` needs."""
    imports = [Import(module, f"import {module}") for module in preload]
    own = _top_level_names(python)
    try:
        if dependencies is not None:
            installed = _names_in(dependencies) - own
            imports += [each for each in top_imports(python) if each.name in installed]
        own = own.difference(*map(_names_in, archives))
        archives = (*filter(None, [dependencies]), *archives)
        while imports and (refusal := _first_refusal(imports, archives, own)):
            name, reason = refusal
            say_once(f"{name} is imported anew on every visit. As it is imported, {reason}.")
            imports = [each for each in imports if each.name != name]
    except StepSkipped as why:
        say_once(f"this build saves no imports for later visits: {why}. The next one tries again.")
        return []
    return [each.statement for each in imports]


@cache
def _scanner() -> "subprocess.Popen[bytes]":
    """It stays until this process ends, since `serve` asks after each edit."""
    command = pyodide.pyodide_command(_HERE / "top_imports.py", _HERE, [])
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def top_imports(python: Files) -> list[Import]:
    sources = {n: data.decode("latin-1") for n, data in python.items() if n.endswith(".py")}
    scanner = _scanner()
    assert scanner.stdin and scanner.stdout
    try:
        scanner.stdin.write(json.dumps(sources).encode() + b"\n")
        scanner.stdin.flush()
        return [Import(*each) for each in json.loads(scanner.stdout.readline())]
    except (OSError, ValueError):
        _scanner.cache_clear()
        raise StepSkipped("Node stopped while it read the imports") from None


def _top_level_names(paths: Iterable[str]) -> set[str]:
    """The names under which `import` and `open` find these files."""
    entries = {path.partition("/")[0] for path in paths}
    return entries | {name.partition(".")[0] for name in entries if name.endswith((".py", ".so"))}


def _names_in(archive: bytes) -> set[str]:
    return _top_level_names(zipfile.ZipFile(io.BytesIO(archive)).namelist())


def _first_refusal(
    imports: list[Import], archives: Sequence[bytes], own: set[str]
) -> tuple[str, str] | None:
    """An import that cannot be saved, and why. It may have spoiled the trial of later ones."""
    for each, outcome in zip(imports, _try(imports, archives), strict=False):
        if outcome["refusal"]:
            return each.name, outcome["refusal"]
        if wanted := sorted(own.intersection(outcome["looks_for"])):
            return each.name, f"it looks for the app's {wanted[0]}"
    return None


def _try(imports: list[Import], archives: Sequence[bytes]) -> list[dict[str, Any]]:
    """An outcome for each import, up to the first that is refused."""
    statements = json.dumps([each.statement for each in imports]).encode()
    names = ", ".join(dict.fromkeys(each.name for each in imports))

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            work = Path(scratch)
            for number, archive in enumerate(archives):
                (work / f"{number}.zip").write_bytes(archive)
            (work / "statements.json").write_bytes(statements)
            shutil.copy(_IN_THE_PAGE, work)
            node, *rest = pyodide.pyodide_command(_TRIAL, work, [])
            command = [node, "--require", str(_CLOCK), *rest]
            try:
                subprocess.run(command, input=b"", capture_output=True, timeout=_TIME_LIMIT_S)
                shutil.copy(work / "outcomes.json", folder)
            except (subprocess.TimeoutExpired, FileNotFoundError):
                raise StepSkipped(f"the trial of {names} did not come to its end") from None

    inputs = [str(pyodide.lock_file()).encode(), statements, *archives]
    inputs += [script.read_bytes() for script in (_TRIAL, _CLOCK, _IN_THE_PAGE)]
    folder = entry("trial", inputs, f"trying {names} for the snapshot", make)
    outcomes: list[dict[str, Any]] = json.loads((folder / "outcomes.json").read_bytes())
    return outcomes
