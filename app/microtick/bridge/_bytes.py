"""Copies bytes to and from JavaScript.

Pyodide takes an address past 2 GiB for a negative number: it then copies other memory, or raises.
Its file system has no such fault, so those bytes go through a file in memory.
"""

from __future__ import annotations

import os
from typing import Any

from ._proxies import array_of, javascript_error

_PATH = "/tmp/microtick-bytes"
_SIGNED_LIMIT = 2**31


def bytes_to_javascript(data: bytes) -> Any:
    """A Uint8Array."""
    if id(data) + data.__sizeof__() < _SIGNED_LIMIT:
        return array_of([data])[0]
    import pyodide_js

    try:
        with open(_PATH, "wb") as file:
            file.write(data)
        return pyodide_js.FS.readFile(_PATH)
    finally:
        os.unlink(_PATH)


def bytes_from_javascript(array: Any) -> bytes:
    try:
        return bytes(array.to_bytes())
    except javascript_error():
        import pyodide_js

        pyodide_js.FS.writeFile(_PATH, array)
    try:
        with open(_PATH, "rb") as file:
            return file.read()
    finally:
        os.unlink(_PATH)
