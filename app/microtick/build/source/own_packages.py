"""The settings `packages` and `preload`: Python packages that are kept with the runtime."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from ..archives import Files, pack
from ..cache import entry
from ..problems import Problem
from ..runtime import pyodide, toolchain
from .files import read_files, readable_by_python

_COMPILE = toolchain.NODE_SCRIPTS / "compile_packages.py"


def read(app: Path, paths: Sequence[str], include: list[str]) -> tuple[Files, list[str]]:
    """Each package's files, by their path from the folder that holds it, and those left out."""
    files: Files = {}
    ignored = []
    for path in paths:
        folder = (app / path).resolve()
        if not (folder / "__init__.py").is_file() or not folder.name.isidentifier():
            raise Problem(
                f"packages in [tool.microtick] lists {path!r}, and {folder} is no Python package: "
                "a folder with __init__.py, and a name that can be imported."
            )
        found, left_out = read_files(folder, app, include)
        files |= {f"{folder.name}/{n}": data for n, data in readable_by_python(found).items()}
        ignored += [PurePosixPath(path, name).as_posix() for name in left_out]
    return files, ignored


def without(files: Files, app: Path, paths: Sequence[str]) -> Files:
    """The app's `files`, less those in its packages. It keeps main.py, even if it is one itself."""
    folders = [(app / path).resolve() for path in paths]
    root = app.resolve()
    return {
        name: data
        for name, data in files.items()
        if name == "main.py" or not any((root / name).is_relative_to(each) for each in folders)
    }


def check_preload(modules: Sequence[str], files: Files) -> None:
    known = files | pyodide.sources("*.py") if modules else {}
    for module in modules:
        path = module.replace(".", "/")
        if f"{path}.py" not in known and f"{path}/__init__.py" not in known:
            raise Problem(
                f"preload in [tool.microtick] lists {module}, which is not a module of microtick "
                "or of the folders in `packages`."
            )


def archive(files: Files, *, compiled: bool) -> bytes:
    """The sources stay beside the byte code, for tracebacks."""
    sources = pack(files)
    if not compiled:
        return sources

    def make(folder: Path) -> None:
        (folder / "packages.zip").write_bytes(sources)
        toolchain.run(pyodide.pyodide_command(_COMPILE, folder, []), "cannot compile the packages")

    inputs = [str(pyodide.lock_file()).encode(), sources, _COMPILE.read_bytes()]
    folder = entry("packages", inputs, "byte-compiling the app's packages", make)
    return (folder / "packages.zip").read_bytes()
