"""`npm run demo`: builds the wheel into dist/, and serves index.html with stock Pyodide."""

import argparse
import subprocess
import sys
from pathlib import Path

from microtick.build.runtime import toolchain
from microtick.cli.command import exit_code
from microtick.cli.serving import add_serving_options, serve_until_stopped

ROOT = Path(__file__).parent.parent


def _demo(options: argparse.Namespace) -> None:
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(command, cwd=ROOT, check=True, stdout=sys.stderr)
    stock = (toolchain.node_modules() / "pyodide").glob("*.*")
    own = [ROOT / "index.html", *toolchain.wheels("micropip"), *ROOT.glob("dist/*.whl")]
    files = {f"pyodide/{file.name}": file.read_bytes() for file in stock}
    files |= {file.name: file.read_bytes() for file in own}
    serve_until_stopped(lambda: files, "The demo", options)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="npm run demo --", description=__doc__)
    add_serving_options(parser)
    raise SystemExit(exit_code(lambda: _demo(parser.parse_args())))
