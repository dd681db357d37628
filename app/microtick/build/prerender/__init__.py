"""The setting `prerender`: runs main.py under Node, and puts what it shows in the page.

run_main.py  runs main.py on Pyodide, as one visit
page.mjs     is the page that it finds there
capture.mjs  turns that page into HTML
merge.mjs    leaves out what differs between two visits
"""

import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ...loader import PREFIX
from ..archives import Files
from ..cache import entry
from ..output.site import Site
from ..problems import Problem, StepSkipped, say_once
from ..runtime import pyodide, toolchain

_HERE = Path(__file__).parent
# Time that Node spends computing, and waiting. Neither grows on a busy machine.
LIMITS_MS = {"cpu": 120_000, "idle": 10_000, "idleAfterRequest": 2000}
_OTHER_DEVICE = {
    **{"innerWidth": 390, "innerHeight": 844, "devicePixelRatio": 3},
    **{"userAgent": "Other", "platform": "Other", "hardwareConcurrency": 1000},
}
_OTHER_ZONE, _ITS_OFFSET = "Asia/Kathmandu", timedelta(hours=5, minutes=45)


def prerender(site: Site) -> None:
    """Only an error of the app's own fails. After any other trouble, the page stays as it is."""
    modules = site.config.get("modules", {})
    files = {name: site.files[PREFIX + name] for name in site.config["archives"]}
    # Node takes a file for a module only under this suffix.
    files |= {f"{n}.mjs": site.files[PREFIX + file] for n, file in enumerate(modules.values())}
    job = {"page": site.page, "modules": list(modules), "limits": LIMITS_MS}

    def make(folder: Path) -> None:
        with ThreadPoolExecutor() as pool:
            first, second = pool.map(partial(_visit, files), (job | each for each in _visits()))
        if "error" in first:
            raise Problem(
                f"the app fails as it is prerendered: {first['error']}{_hint(site, first)}"
            )
        for result in (first, second):
            if "page" not in result:
                raise StepSkipped(result.get("skipped") or result["error"])
        merged = _merge(site.page, first["page"], second["page"])
        (folder / "result.json").write_text(json.dumps(merged))

    scripts = [file.read_bytes() for file in sorted(_HERE.glob("*.*"))]
    lock = (toolchain.PROJECT / "package-lock.json").read_bytes()
    inputs = [lock, json.dumps(job).encode(), *scripts, *files.values()]
    try:
        folder = entry("prerendered", inputs, "prerendering the first view", make)
    except StepSkipped as why:
        say_once(f"the first view is not prerendered, and shows when Python has started: {why}")
        return
    result = json.loads((folder / "result.json").read_bytes())
    if places := ", ".join(result["differences"]):
        say_once(f"these differ between visits, so they show when Python has started: {places}")
    site.page, site.is_prerendered = result["page"], True


def _hint(site: Site, result: dict[str, str]) -> str:
    if site.ignored and "NotFoundError" in result["error"]:
        return " A file that .gitignore names is published only if the setting `include` lists it."
    return " If it works in a browser, set prerender = false in pyproject.toml."


def _visits() -> list[dict[str, Any]]:
    """Two that share no field of the clock, and no address, language or device."""
    now = datetime.now(UTC)
    later = (now + timedelta(days, hours=12, minutes=17, seconds=23) for days in count(4200))
    then = next(
        each
        for each in later
        if each.month != now.month
        and each.day != now.day
        and (each.weekday() < 5) != (now.weekday() < 5)
    )
    first = {"url": "http://localhost/", "zone": "UTC", "language": "en-US", "clockShiftMs": 0}
    second: dict[str, Any] = {
        "url": "https://other.invalid:8443/a/?b",
        "zone": _OTHER_ZONE,
        "language": "de-DE",
    }
    second["device"] = _OTHER_DEVICE
    return [first, second | {"clockShiftMs": (then - now - _ITS_OFFSET) / timedelta(0, 0, 1000)}]


def _visit(files: Files, job: dict[str, Any]) -> dict[str, str]:
    """Has the `page`, an `error` of the app's own, or the reason why it was `skipped`."""
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for name, data in (files | {"job.json": json.dumps(job).encode()}).items():
            (work / name).write_bytes(data)
        command = pyodide.pyodide_command(_HERE / "run_main.py", work, [])
        command += [str(_HERE / "page.mjs"), str(toolchain.node_modules() / "jsdom"), scratch]
        env = os.environ | {"TZ": job["zone"], "LC_ALL": job["language"].replace("-", "_")}
        done = subprocess.run(command, cwd=work, env=env, input=b"", capture_output=True)
        try:
            result: dict[str, str] = json.loads((work / "result.json").read_bytes())
        except (OSError, ValueError):
            return {"skipped": f"Node stopped, with exit code {done.returncode}."}
        return result


def _merge(source: str, first: str, second: str) -> dict[str, Any]:
    if first == second:
        return {"page": first, "differences": []}
    command = [toolchain.node(), str(_HERE / "merge.mjs"), str(toolchain.node_modules() / "jsdom")]
    done = subprocess.run(
        command, input=json.dumps([source, first, second]).encode(), capture_output=True
    )
    if done.returncode:
        raise StepSkipped(f"Node stopped, with exit code {done.returncode}.")
    merged: dict[str, Any] = json.loads(done.stdout)
    return merged
