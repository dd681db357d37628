"""Gives a new app the types of `js` and `pyodide`, in a hidden folder, which no build takes."""

from pathlib import Path

from . import packages
from .archives import unpack
from .problems import Problem, say

FOLDER = ".typings"  # the starter's pyproject.toml names it for both type checkers

# No well-kept package describes the browser's globals.
_JS = b"""from typing import Any

def __getattr__(name: str) -> Any: ...
"""


def add(app: Path) -> None:
    files = {"js.pyi": _JS}
    try:
        [wheel] = packages.wheels("stubs")
    except Problem:
        command = f"pip install --target {FOLDER} --python-version 3.14 --no-deps pyodide-py"
        say(f"could not fetch the types of pyodide. To add them, run in the app: {command}")
    else:
        # The wheel's webbrowser.py would hide the standard library's types.
        files |= {n: data for n, data in unpack(wheel.read_bytes()).items() if "pyodide" in n}
    for name, content in files.items():
        if not (file := app / FOLDER / name).exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
