"""The setting `prerender`: runs main.py under Node, and puts what it mounts in the page."""

import json
import tempfile
from pathlib import Path

from ...loader import PREFIX
from ..cache import entry
from ..output.site import Site
from ..problems import Problem
from ..runtime import pyodide, toolchain

_SCRIPT = Path(__file__).with_name("run_main.py")
_DOM = Path(__file__).with_name("page.mjs")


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
            command = pyodide.pyodide_command(_SCRIPT, work, [])
            paths = [str(_DOM), str(toolchain.node_modules() / "jsdom"), scratch]
            toolchain.run([*command, *paths], "cannot prerender: Python stopped", cwd=work)
            result = json.loads((work / "result.json").read_bytes())
        if "problem" in result:
            raise Problem(
                f"cannot prerender: {result['problem']} "
                "To build without the first view, set prerender = false in pyproject.toml."
            )
        (folder / "index.html").write_bytes(result["page"].encode())

    lock = (toolchain.PROJECT / "package-lock.json").read_bytes()
    inputs = [lock, _SCRIPT.read_bytes(), _DOM.read_bytes(), *files.values()]
    folder = entry("prerendered", inputs, "prerendering the first view", make)
    return (folder / "index.html").read_bytes().decode()
