"""Adds byte code beside each source in /job/packages.zip."""

import py_compile
import zipfile
from pathlib import Path


async def main() -> None:
    source, compiled = Path("/tmp/source.py"), Path("/tmp/compiled.pyc")
    with zipfile.ZipFile("/job/packages.zip", "a") as archive:
        for name in [name for name in archive.namelist() if name.endswith(".py")]:
            source.write_bytes(archive.read(name))
            try:
                py_compile.compile(
                    str(source),
                    str(compiled),
                    dfile=f"/lib/packages.zip/{name}",
                    doraise=True,
                    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
                )
            except py_compile.PyCompileError:
                # It stays source. If anything imports it, Python reports the error with its line.
                continue
            archive.writestr(zipfile.ZipInfo(f"{name}c"), compiled.read_bytes())
