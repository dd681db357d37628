"""Sorts the standard library, /job/source.zip, by when a page needs it.

python.zip gets the modules to byte-compile. The rest stays source, which packs to half the size:
in beside.zip if its package has a compiled module, and else in rest.zip.
"""

import _imp
import importlib
import io
import sys
import tokenize
import zipfile

# Beside those of every start: what the library and most apps import, and what those import late.
_COMMON = """asyncio csv datetime decimal difflib hashlib html html.entities json numbers pickle
    platform pyodide.ffi.wrappers pyodide.http secrets string.templatelib urllib.parse uuid
    _pylong _strptime"""

# Pyodide's advice, to call loadPackage, does not work in a built app.
_NO_TZDATA = (
    b"""{key}. \\n"
                " On Pyodide you must do pyodide.loadPackage('tzdata')"
                " package before you use zoneinfo.""",
    b"""{key}."
                ' The browser has no time zone data: add "tzdata"'
                " to the dependencies in pyproject.toml.""",
)


def _without_comments(source: bytes) -> bytes:
    """Each line keeps its number. The first two may name the encoding."""
    lines = source.split(b"\n")
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        row = token.start[0] - 1
        if token.type == tokenize.COMMENT and row > 1:
            lines[row] = lines[row].removesuffix(token.string.encode()).rstrip()
    return b"\n".join(lines)


async def main() -> None:
    for name in _COMMON.split():
        importlib.import_module(name)
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    compiled = {(spec.origin or "").partition(".zip/")[2] for spec in specs if spec}
    packages = {name.partition("/")[0] for name in compiled}
    archives = {n: zipfile.ZipFile(f"/job/{n}.zip", "w") for n in ("python", "beside", "rest")}
    with zipfile.ZipFile("/job/source.zip") as source:
        for name in source.namelist():
            data = source.read(name)
            if name == "zoneinfo/_common.py":
                data = data.replace(*_NO_TZDATA)
            if name in compiled:
                into = "python"
            else:
                into = "beside" if name.partition("/")[0] in packages else "rest"
                data = _without_comments(data) if name.endswith(".py") else data
            archives[into].writestr(name, data)
    files = [*archives["beside"].namelist(), *archives["rest"].namelist()]
    stems = (file.removesuffix(".py") for file in files if file.endswith(".py"))
    modules = (stem.removesuffix("/__init__").replace("/", ".") for stem in stems)
    uncompiled = " ".join(name for name in modules if not _imp.is_frozen(name))
    archives["beside"].writestr("uncompiled.txt", uncompiled)  # for startup/deferred.py
    for archive in archives.values():
        archive.close()
