"""Builds what a browser needs: Pyodide, and byte-compiled Python."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ...loader import NAMES
from ..archives import Files, pack, unpack
from ..cache import entry
from . import toolchain
from .toolchain import NODE_SCRIPTS, PACKAGE

# The packages that go into every page, and those that go in only where they are needed.
LIBRARY = "reactive bridge loop dom extras router storage workers startup".split()
_OPTIONAL = ("devtools", "timing")

_STDLIB = ("stdlib", "stdlibRest")
_COMPILE = NODE_SCRIPTS / "byte_compile.py"
_ALLOCATION = b"metadata.memorySize?alignMemory(getMemory(metadata.memorySize+memAlign),memAlign):0"
_INITIALISATION = b'var applyRelocs=moduleExports["__wasm_apply_data_relocs"]'
_ENGINE_HOOKS = {
    _ALLOCATION: b"Module.placeLibrary(libName,()=>%s)" % _ALLOCATION,
    _INITIALISATION: b"if(!Module.libraryLinked(libName))return moduleExports;" + _INITIALISATION,
}


def _pyodide(name: str) -> Path:
    return toolchain.node_modules() / "pyodide" / name


def lock_file() -> dict[str, object]:
    """Pyodide's lock file without its packages, which are on a CDN and never loaded."""
    return {"info": json.loads(_pyodide("pyodide-lock.json").read_bytes())["info"], "packages": {}}


def pyodide_command(
    script: Path, work: Path, paths: Sequence[Path], **settings: object
) -> list[str]:
    """A command that runs `script` on Pyodide under Node, in `work`, with archives on sys.path."""
    if "stdlib" not in settings:
        settings |= {role: str(standard_library() / NAMES[role]) for role in _STDLIB}
    settings |= {
        "pyodide": str(_pyodide("pyodide.mjs")),
        "lock": lock_file(),
        "script": str(script),
        "work": str(work),
        "paths": [str(path) for path in paths],
    }
    return [toolchain.node(), str(NODE_SCRIPTS / "python.mjs"), json.dumps({"env": {}} | settings)]


def _compile(folder: Path, **settings: object) -> Files:
    """The byte code of python.zip in `folder`. With no source to point into, it has no columns."""
    tools = toolchain.wheels("py-compile")
    command = pyodide_command(_COMPILE, folder, tools, env={"PYTHONNODEBUGRANGES": "1"}, **settings)
    toolchain.run(command, "byte-compiling failed")
    return unpack((folder / "python.zip").read_bytes())


def standard_library() -> Path:
    """The folder of its two archives: what Python starts on, and the rest."""
    source, split = _pyodide(NAMES["stdlib"]), NODE_SCRIPTS / "split_stdlib.py"

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            work = Path(scratch)
            shutil.copyfile(source, work / "source.zip")
            command = pyodide_command(split, work, [], stdlib=str(source))
            toolchain.run(command, "sorting the standard library failed")
            beside, rest = (unpack((work / n).read_bytes()) for n in ("beside.zip", "rest.zip"))
            first = _compile(work, stdlib=str(source)) | beside
        for role, files in zip(_STDLIB, (first, rest), strict=True):
            (folder / NAMES[role]).write_bytes(pack(files))

    inputs = [file.read_bytes() for file in (source, split, _COMPILE)]
    return entry("stdlib", inputs, "byte-compiling Python's standard library", make)


def _compiled(python: Files) -> Files:
    archive = pack(python)

    def make(folder: Path) -> None:
        (folder / "python.zip").write_bytes(archive)
        _compile(folder)

    inputs = [_pyodide("package.json").read_bytes(), archive, _COMPILE.read_bytes()]
    folder = entry("library", inputs, "byte-compiling microtick", make)
    return unpack((folder / "python.zip").read_bytes())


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


def library_modules() -> Files:
    """The library's JavaScript."""
    return _within(sources("_*.js"), LIBRARY)


def library(*optional: str) -> bytes:
    """microtick, byte-compiled, with those of its optional packages that are named."""
    files = _compiled(_within(sources("*.py"), (*LIBRARY, *_OPTIONAL)))
    # Outside a page there is no loader to import the JavaScript, so they are read from here.
    return pack(_within(files, (*LIBRARY, *optional)) | library_modules())


def _engine() -> bytes:
    """Pyodide's script, with the two hooks that loader/snapshot/shared-libraries.js uses."""
    script = _pyodide("pyodide.asm.mjs").read_bytes()
    for old, new in _ENGINE_HOOKS.items():
        assert script.count(old) == 1, f"Pyodide's script has changed at {old!r}"
        script = script.replace(old, new)
    return script


@cache
def pyodide_files() -> Files:
    return {
        # Renamed, because some static servers know no type for .mjs.
        NAMES["engine"]: _engine(),
        NAMES["wasm"]: _pyodide(NAMES["wasm"]).read_bytes(),
        **{NAMES[role]: (standard_library() / NAMES[role]).read_bytes() for role in _STDLIB},
    }
