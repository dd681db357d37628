"""Keeps the byte code of the dependencies and standard modules that a visit has had to compile.

A snapshot lacks what a package imports on first use, and compiling is most of such an import.
The file holds one marshalled `((path, digest of the source), marshalled code)` after another.
"""

import marshal
import zipimport
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import source_hash
from types import CodeType
from typing import Any


def keep_in(file_name: str, on_added: Callable[[], object]) -> None:
    """From now on, imports take byte code from this file, and add to it."""
    known: dict[tuple[str, bytes], bytes] = {}
    with open(file_name, "rb") as file, suppress(EOFError):
        while True:
            known.update([marshal.load(file)])

    def compiled(source: bytes, path: str) -> CodeType:
        key = path, source_hash(source)
        if key in known:
            kept: CodeType = marshal.loads(known[key])
            return kept
        code = compile(source, path, "exec", dont_inherit=True)
        known[key] = marshal.dumps(code)
        with open(file_name, "ab") as file:
            marshal.dump((key, known[key]), file)
        on_added()
        return code

    original = SourceFileLoader.source_to_code

    def source_to_code(loader: Any, source: Any, path: Any, **options: Any) -> CodeType:
        if options or type(source) is not bytes or not str(path).startswith("/lib/"):
            return original(loader, source, path, **options)
        return compiled(source, path)

    # Python then leaves it out of the traceback of a syntax error, as it does importlib's frames.
    where = original.__code__.co_filename
    source_to_code.__code__ = source_to_code.__code__.replace(co_filename=where)
    SourceFileLoader.source_to_code = source_to_code  # type: ignore[method-assign, assignment]
    vars(zipimport)["_compile_source"] = lambda path, source: compiled(source, path)
