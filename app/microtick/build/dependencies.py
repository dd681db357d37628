"""An app's dependencies, installed at build time by micropip."""

import json
import os
import re
import shutil
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from .. import __version__
from . import packages
from .archives import pack, unpack
from .cache import entry
from .packages import BUILD
from .problems import Problem
from .runtime import lock_file, pyodide_command


def install(folder: Path, pyproject: str) -> bytes | None:
    """An archive of what the app in `folder` depends on, if it depends on anything."""
    try:
        project = tomllib.loads(pyproject).get("project", {})
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"pyproject.toml cannot be read: {error}") from None
    listed = project.get("dependencies", []) if isinstance(project, dict) else None
    if not isinstance(listed, list) or not all(isinstance(item, str) for item in listed):
        raise Problem("In pyproject.toml, [project] dependencies must be a list of strings.")
    # microtick itself is in every build, and the name on PyPI is not ours.
    wanted = [item for item in listed if not re.match(r"(?i)\s*microtick(?![\w.-])", item)]
    local = {}
    for requirement in wanted:
        address = requirement.partition("@")[2].strip()
        is_url = address.startswith("file:")
        if address.endswith(".whl") and (is_url or "://" not in address):
            wheel = folder / (url2pathname(urlsplit(address).path) if is_url else unquote(address))
            if not wheel.is_file():
                raise Problem(f"cannot install {requirement}: there is no file {wheel}.")
            local[requirement] = wheel
    return _installed(wanted, local) if wanted else None


def _installed(requirements: Sequence[str], local_wheels: Mapping[str, Path]) -> bytes:
    """An archive of what micropip installs for `requirements`. Some name wheels on this disk."""
    index = os.environ.get("PIP_INDEX_URL")

    def make(folder: Path) -> None:
        for wheel in local_wheels.values():
            shutil.copyfile(wheel, folder / wheel.name)
        wanted = {
            r: f"emfs:/job/{local_wheels[r].name}" if r in local_wheels else r for r in requirements
        }
        request = {"wanted": wanted, "index": index, "microtick": __version__}
        (folder / "wanted.json").write_text(json.dumps(request))
        script = BUILD / "node" / "install_dependencies.py"
        command = pyodide_command(script, folder, packages.wheels("micropip"))
        if refusal := packages.run(command, "micropip failed").strip():
            raise Problem(refusal)

    inputs = [json.dumps([requirements, index, lock_file(), __version__]).encode()]
    inputs += [wheel.read_bytes() for wheel in local_wheels.values()]
    folder = entry("dependencies", inputs, f"installing {', '.join(requirements)}", make)
    return pack(unpack((folder / "installed.zip").read_bytes()))
