"""The setting `prerender`: runs main.py under Node, and puts what it mounts in the page."""

import json
import tempfile
from pathlib import Path

from ..loader import PREFIX
from . import packages, runtime
from .cache import entry
from .problems import Problem
from .site import Site

_SCRIPT = packages.BUILD / "node" / "prerender.py"
_DOM = packages.BUILD / "node" / "prerender-dom.mjs"


def prerender(site: Site) -> str:
    """The site's page, with the first view in it."""
    modules = site.config.get("modules", {})
    files = {name: site.files[PREFIX + name] for name in site.config["archives"]}
    # Node takes a file for a module only under this suffix.
    files |= {f"{n}.mjs": site.files[PREFIX + file] for n, file in enumerate(modules.values())}
    job = {"page": site.page, "modules": list(modules)}
    files["job.json"] = json.dumps(job).encode()

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            work = Path(scratch)
            for name, data in files.items():
                (work / name).write_bytes(data)
            command = runtime.pyodide_command(_SCRIPT, work, [])
            paths = [str(_DOM), str(packages.node_modules() / "jsdom"), scratch]
            packages.run([*command, *paths], "cannot prerender: Python stopped", cwd=work)
            result = json.loads((work / "result.json").read_bytes())
        if "problem" in result:
            raise Problem(
                f"cannot prerender: {result['problem']} "
                "To build without the first view, set prerender = false in pyproject.toml."
            )
        (folder / "index.html").write_bytes(result["page"].encode())

    lock = (packages.PROJECT / "package-lock.json").read_bytes()
    inputs = [lock, _SCRIPT.read_bytes(), _DOM.read_bytes(), *files.values()]
    folder = entry("prerendered", inputs, "prerendering the first view", make)
    return (folder / "index.html").read_bytes().decode()
