"""Byte-compiles /job/python.zip in place, with `pyodide py-compile`."""


async def main() -> None:
    from pyodide_build.cli import py_compile

    py_compile.main(["/job/python.zip", "--silent", "--compression-level=0"], standalone_mode=False)
