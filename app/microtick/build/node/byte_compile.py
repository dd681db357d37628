"""Byte-compiles /job/python.zip in place, with `pyodide py-compile`."""

import sys
import zipfile

_ARCHIVE = "/job/python.zip"


async def main() -> None:
    origins = (getattr(module, "__file__", None) or "" for module in sys.modules.values())
    read_at_start = {origin.partition(".zip/")[2] + "c" for origin in origins}

    from pyodide_build.cli import py_compile

    py_compile.main([_ARCHIVE, "--silent", "--compression-level=0"], standalone_mode=False)

    # Inflating is slow in WebAssembly, so the modules that every start imports are stored plain.
    with zipfile.ZipFile(_ARCHIVE) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(_ARCHIVE, "w") as archive:
        for name, data in files.items():
            method = zipfile.ZIP_STORED if name in read_at_start else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), data, method)
