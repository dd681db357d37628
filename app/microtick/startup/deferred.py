"""Imports from the archives that a page starts without. build/output/deferred.py chooses them."""

import os
import sys
import zipimport
import zlib
from importlib import import_module
from importlib.machinery import ModuleSpec

UNCOMPILED = "uncompiled.txt"  # in the standard library's first archive: the names of such modules


class _Finder:
    """It is asked last, so only about a module that is nowhere else."""

    def __init__(self, archives: dict[str, str]) -> None:
        self._archives = archives
        stdlib = next(path for path in sys.path if path.endswith(".zip"))
        self._standard = set(zipimport.zipimporter(stdlib).get_data(UNCOMPILED).decode().split())

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        role = "libraryRest" if name.startswith("microtick.") else "stdlibRest"
        if role not in self._archives or (role == "stdlibRest" and name not in self._standard):
            return None
        file = f"/lib/{self._archives[role]}"
        if not os.path.exists(file):
            _write(file, name)
        return zipimport.zipimporter("/".join([file, *name.split(".")[:-1]])).find_spec(name)


def _write(file: str, module: str) -> None:
    try:
        data, is_packed = import_module("_microtick_host").readNow(os.path.basename(file))
        archive = zlib.decompress(data.to_bytes(), wbits=31) if is_packed else data.to_bytes()
    except Exception as error:
        message = f"{module} is in {os.path.basename(file)}, which could not be loaded: {error}"
        raise ImportError(message, name=module) from None
    with open(file, "wb") as out:
        out.write(archive)
    sys.path_importer_cache.pop(file, None)


def install(archives: dict[str, str]) -> None:
    """`archives` has the file's name for each role in loader/files.json that is deferred."""
    sys.meta_path.append(_Finder(archives))
