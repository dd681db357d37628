"""Chooses the imports of dependencies that the browser runs once, and saves in its snapshot.

top_imports  finds the imports that the app runs first
trial        runs them under Node, and tells which would be wrong on a later visit
"""

import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

from ..archives import Files
from ..cache import entry
from ..problems import say
from ..runtime import pyodide, toolchain
from .top_imports import Import, top_imports

_TRIAL = Path(__file__).with_name("trial.py")
_IN_THE_PAGE = toolchain.PACKAGE / "startup" / "snapshot.py"
_TIME_LIMIT_S = 180
_say_once = cache(say)  # `serve` builds after each edit


def imports_to_save(python: Files, dependencies: bytes) -> list[str]:
    """Import statements. `python` holds the app's own files, and `dependencies` is an archive."""
    own = _top_level_names(python)
    installed = _top_level_names(zipfile.ZipFile(io.BytesIO(dependencies)).namelist()) - own
    imports = [each for each in top_imports(python) if each.package in installed]
    while imports and (refusal := _first_refusal(imports, dependencies, own)):
        package, reason = refusal
        _say_once(f"{package} is imported anew on every visit. As it is imported, {reason}.")
        imports = [each for each in imports if each.package != package]
    return [each.statement for each in imports]


def _top_level_names(paths: Iterable[str]) -> set[str]:
    """The names under which `import` and `open` find these files."""
    entries = {path.partition("/")[0] for path in paths}
    return entries | {name.partition(".")[0] for name in entries if name.endswith((".py", ".so"))}


def _first_refusal(
    imports: list[Import], dependencies: bytes, own: set[str]
) -> tuple[str, str] | None:
    """A package that cannot be saved, and why. It may have spoiled the trial of later ones."""
    for each, outcome in zip_longest(imports, _try(imports, dependencies)):
        if outcome is None:
            return each.package, "it stops Python or does not end"
        if outcome["refusal"]:
            return each.package, outcome["refusal"]
        if wanted := sorted(own.intersection(outcome["looks_for"])):
            return each.package, f"it looks for the app's {wanted[0]}"
    return None


def _try(imports: list[Import], dependencies: bytes) -> list[dict[str, Any]]:
    statements = json.dumps([each.statement for each in imports]).encode()

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            work = Path(scratch)
            (work / "dependencies.zip").write_bytes(dependencies)
            (work / "statements.json").write_bytes(statements)
            (work / "outcomes.jsonl").touch()
            shutil.copy(_IN_THE_PAGE, work)
            command = pyodide.pyodide_command(_TRIAL, work, [])
            with suppress(subprocess.TimeoutExpired):
                subprocess.run(command, input=b"", capture_output=True, timeout=_TIME_LIMIT_S)
            shutil.copy(work / "outcomes.jsonl", folder)

    inputs = [str(pyodide.lock_file()).encode(), statements, dependencies]
    inputs += [script.read_bytes() for script in (_TRIAL, _IN_THE_PAGE)]
    names = ", ".join(dict.fromkeys(each.package for each in imports))
    folder = entry("trial", inputs, f"trying {names} for the snapshot", make)
    return [json.loads(line) for line in (folder / "outcomes.jsonl").read_bytes().splitlines()]
