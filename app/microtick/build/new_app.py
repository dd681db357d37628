"""`microtick new`: copies the starter, and gives it the types of `js` and `pyodide`."""

from pathlib import Path

from .archives import unpack
from .problems import Problem, say
from .runtime import toolchain
from .source.files import files_in

FOLDER = ".typings"  # the starter's pyproject.toml names it for both type checkers

# No well-kept package describes the browser's globals.
_JS = b"""from typing import Any

def __getattr__(name: str) -> Any: ...
"""


def create(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise Problem(f"{folder} is a file. Choose a new folder.")
    starter = files_in(toolchain.BUILD / "starter")
    if taken := sorted(name for name in starter if (folder / name).exists()):
        raise Problem(f"{folder} already has {', '.join(taken)}. Choose a new folder.")
    for name, file in starter.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(file.read_bytes())


def add_types(app: Path) -> None:
    files = {"js.pyi": _JS}
    try:
        [wheel] = toolchain.wheels("stubs")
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
