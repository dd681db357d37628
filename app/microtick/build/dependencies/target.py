"""The browser's Python, as the lock file of the pinned Pyodide describes it."""

import json
from typing import Any

from ..runtime import toolchain


def _pyodide_file(name: str) -> Any:
    return json.loads((toolchain.node_modules() / "pyodide" / name).read_bytes())


def lock() -> Any:
    """Has the runtime under "info", and the distribution under "packages"."""
    return _pyodide_file("pyodide-lock.json")


def pyodide_version() -> str:
    return str(_pyodide_file("package.json")["version"])


def abi() -> str:
    return f"pyemscripten_{lock()['info']['abi_version']}"


def python() -> str:
    return str(lock()["info"]["python"])


def site_packages() -> str:
    return f"/lib/python{markers()['python_version']}/site-packages"


def markers() -> dict[str, str]:
    version = python()
    return {
        "implementation_name": "cpython",
        "implementation_version": version,
        "os_name": "posix",
        "platform_machine": "wasm32",
        "platform_python_implementation": "CPython",
        "platform_release": lock()["info"]["platform"].partition("_")[2].replace("_", "."),
        "platform_system": "Emscripten",
        "platform_version": "#1",
        "python_full_version": version,
        "python_version": version.rpartition(".")[0],
        "sys_platform": "emscripten",
    }
