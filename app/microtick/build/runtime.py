"""Builds what a browser needs: Pyodide, and byte-compiled Python."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..loader import NAMES
from . import packages
from .archives import Files, pack, unpack
from .cache import entry
from .packages import BUILD, PACKAGE

# The packages that go into a page.
LIBRARY = ("reactive", "bridge", "loop", "dom")
WITH_CONTESTS = (*LIBRARY, "timing", "contests")
WITH_TALK = (*WITH_CONTESTS, "trace", "talk")


def _pyodide(name: str) -> Path:
    return packages.node_modules() / "pyodide" / name


def lock_file() -> dict[str, object]:
    """Pyodide's lock file without its packages, which are on a CDN and never loaded."""
    return {"info": json.loads(_pyodide("pyodide-lock.json").read_bytes())["info"], "packages": {}}


def pyodide_command(
    script: Path, work: Path, paths: Sequence[Path], *, compiled: bool = True
) -> list[str]:
    """A command that runs `script` on Pyodide under Node, in `work`, with archives on sys.path."""
    settings = {
        "pyodide": str(_pyodide("pyodide.mjs")),
        "stdlib": str(standard_library() if compiled else _pyodide(NAMES["stdlib"])),
        "lock": lock_file(),
        "script": str(script),
        "work": str(work),
        "paths": [str(path) for path in paths],
    }
    return [packages.node(), str(BUILD / "node" / "python.mjs"), json.dumps(settings)]


def _compile(kind: str, archive: bytes, doing: str) -> Path:
    script = BUILD / "node" / "byte_compile.py"

    def make(folder: Path) -> None:
        (folder / "python.zip").write_bytes(archive)
        tools = packages.wheels("py-compile")
        command = pyodide_command(script, folder, tools, compiled=kind != "stdlib")
        packages.run(command, f"{doing} failed")

    version = _pyodide("package.json").read_bytes()
    return entry(kind, [version, archive, script.read_bytes()], doing, make) / "python.zip"


def standard_library() -> Path:
    source = _pyodide(NAMES["stdlib"]).read_bytes()
    return _compile("stdlib", source, "byte-compiling Python's standard library")


def sources(*patterns: str) -> Files:
    """microtick's own files, by their path from the folder that holds the package."""
    return {
        file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes()
        for pattern in patterns
        for file in sorted(PACKAGE.rglob(pattern))
    }


def _within(files: Files, folders: Sequence[str]) -> Files:
    wanted = {*folders, "__init__.py", "__init__.pyc"}
    return {name: data for name, data in files.items() if name.split("/")[1] in wanted}


def halves() -> Files:
    """The library's JavaScript."""
    return _within(sources("_*.js"), LIBRARY)


def library(folders: Sequence[str] = LIBRARY) -> bytes:
    """microtick, byte-compiled, with only the given sub-packages."""
    python = _within(sources("*.py"), (*WITH_TALK, "devtools"))
    files = unpack(_compile("library", pack(python), "byte-compiling microtick").read_bytes())
    # The talk shows the code that it runs. Under this name, no import takes it for a newer source.
    shown = _within(python, ("contests", "talk"))
    files |= {f"{name}.txt": data for name, data in shown.items()}
    files |= _within(sources("*.txt", "*.json"), ("talk",))
    # Outside a page there is no loader to import the halves, so they are read from here.
    return pack(_within(files | halves(), folders))


def pyodide_files() -> Files:
    # The modules are renamed, because some static servers know no type for .mjs.
    return {
        NAMES["pyodide"]: _pyodide("pyodide.mjs").read_bytes(),
        NAMES["engine"]: _pyodide("pyodide.asm.mjs").read_bytes(),
        NAMES["wasm"]: _pyodide(NAMES["wasm"]).read_bytes(),
        NAMES["stdlib"]: standard_library().read_bytes(),
    }
