"""Builds what a browser needs: Pyodide, byte-compiled Python and bundled JavaScript."""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from .. import __version__
from . import packages
from .archives import Files, pack, unpack
from .cache import entry
from .packages import CLI, PACKAGE
from .problems import Problem

LIBRARY = ("reactive", "loop", "dom")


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
        "stdlib": str(standard_library() if compiled else _pyodide("python_stdlib.zip")),
        "lock": lock_file(),
        "script": str(script),
        "work": str(work),
        "paths": [str(path) for path in paths],
    }
    return [packages.node(), str(CLI / "node" / "python.mjs"), json.dumps(settings)]


def _compile(kind: str, archive: bytes, doing: str) -> Path:
    script = CLI / "node" / "byte_compile.py"

    def make(folder: Path) -> None:
        (folder / "python.zip").write_bytes(archive)
        tools = packages.wheels("py-compile")
        command = pyodide_command(script, folder, tools, compiled=kind != "stdlib")
        packages.run(command, f"{doing} failed")

    version = _pyodide("package.json").read_bytes()
    return entry(kind, [version, archive, script.read_bytes()], doing, make) / "python.zip"


def standard_library() -> Path:
    source = _pyodide("python_stdlib.zip").read_bytes()
    return _compile("stdlib", source, "byte-compiling Python's standard library")


def _sources(pattern: str) -> Files:
    return {
        file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes()
        for file in sorted(PACKAGE.rglob(pattern))
    }


def library(folders: Sequence[str] = LIBRARY) -> bytes:
    """microtick, byte-compiled, with only the given sub-packages."""
    sources = {n: data for n, data in _sources("*.py").items() if "/cli/" not in n}
    compiled = _compile("library", pack(sources), "byte-compiling microtick")
    files = unpack(compiled.read_bytes())
    # The talk shows its own code. Under this name the import system does not take it for stale.
    files |= {f"{name}.txt": data for name, data in sources.items() if "/talk/" in name}
    # Outside a page there is no loader to import these, so they are read from here.
    files |= {n: data for n, data in _sources("_*.js").items() if n.split("/")[1] in LIBRARY}
    files |= {n: data for n, data in _sources("*.txt").items() if "/talk/" in n}
    files |= {n: data for n, data in _sources("*.json").items() if "/talk/" in n}
    wanted = {*folders, "__init__.pyc"}
    return pack({name: data for name, data in files.items() if name.split("/")[1] in wanted})


def bundles() -> Files:
    """The loader, and the scripts and styles of the talk and the benchmarks, each one file."""
    entries = {"boot": CLI / "web" / "boot.js", "worker": CLI / "web" / "worker.js"}
    entries["talk/talk"] = PACKAGE / "talk" / "styles" / "talk.css"
    for part in ("talk", "bench"):
        entries |= {f"{part}/{f.stem}": f for f in (PACKAGE / part / "js").glob("*.js")}
    modules = packages.node_modules()

    def make(folder: Path) -> None:
        settings = {
            "modules": str(modules),
            "out": str(folder),
            "entries": {name: str(file) for name, file in entries.items()},
        }
        command = [packages.node(), str(CLI / "node" / "bundle.mjs"), json.dumps(settings)]
        packages.run(command, "bundling the page's JavaScript failed")

    sources = _sources("*.js") | _sources("*.mjs") | _sources("*.css")
    inputs = [(packages.PROJECT / "package-lock.json").read_bytes(), pack(sources)]
    folder = entry("scripts", inputs, "bundling the page's JavaScript", make)
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in folder.rglob("*")
        if file.suffix in (".js", ".css")
    }


def pyodide_files() -> Files:
    # As .js, because some static servers know no type for .mjs.
    return {
        "pyodide.js": _pyodide("pyodide.mjs").read_bytes(),
        "pyodide.asm.js": _pyodide("pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": _pyodide("pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": standard_library().read_bytes(),
    }


def dependencies(requirements: Sequence[str], local_wheels: Mapping[str, Path]) -> bytes:
    """An archive of what micropip installs for `requirements`. Some name wheels on this disk."""
    index = os.environ.get("PIP_INDEX_URL")

    def make(folder: Path) -> None:
        for wheel in local_wheels.values():
            shutil.copyfile(wheel, folder / wheel.name)
        wanted = {
            r: f"emfs:/job/{local_wheels[r].name}" if r in local_wheels else r for r in requirements
        }
        request = {"wanted": wanted, "index": index, "microtick": __version__}
        (folder / "wanted.json").write_text(json.dumps(request))
        script = CLI / "node" / "install_dependencies.py"
        command = pyodide_command(script, folder, packages.wheels("micropip"))
        if refusal := packages.run(command, "micropip failed").strip():
            raise Problem(refusal)

    inputs = [json.dumps([requirements, index, lock_file(), __version__]).encode()]
    inputs += [wheel.read_bytes() for wheel in local_wheels.values()]
    folder = entry("dependencies", inputs, f"installing {', '.join(requirements)}", make)
    return (folder / "installed.zip").read_bytes()
