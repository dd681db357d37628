"""Byte-compiles /work/python.zip in place, with `pyodide py-compile`."""


async def main() -> None:
    from pyodide_build.cli import py_compile

    py_compile.main(["/work/python.zip", "--silent"], standalone_mode=False)
