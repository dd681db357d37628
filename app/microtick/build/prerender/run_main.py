"""Runs the app's main.py in a simulated page, and writes /job/result.json.

That holds the `page`, or an `error` of the app's own, or the reason why it was `skipped`.
"""

import ast
import asyncio
import importlib
import json
import os
import random
import re
import site
import sys
import traceback
import zipfile
from pathlib import Path
from types import ModuleType
from typing import Any

import js
import pyodide_js

import __main__

# The last line of an error that came from JavaScript. A proxy's AttributeError has only the name.
_FROM_THE_PAGE = re.compile(
    r"AttributeError: \w+(\. Did you.*)?$|ImportError: .* from 'js[.']|pyodide\.ffi\.JsException"
)
_FRAME = re.compile(r'File "(?:/app/|/lib/packages\.zip/)([^"]+)", line (\d+)')


def _install_app() -> None:
    """Put each archive where the loader does."""
    for name, folder in (("app", "/app"), ("dependencies", site.getsitepackages()[0])):
        if Path(f"/job/{name}.zip").exists():
            zipfile.ZipFile(f"/job/{name}.zip").extractall(folder)
    for data in Path("/job").glob("data-*.zip"):
        zipfile.ZipFile(data).extractall("/app")
    for name in ("microtick.zip", "packages.zip"):
        if Path("/job", name).exists():
            Path("/lib", name).write_bytes(Path("/job", name).read_bytes())
            sys.path.append(f"/lib/{name}")
    os.chdir("/app")
    sys.path.insert(0, "/app")
    importlib.invalidate_caches()


def _draw_by_turns(turn: int) -> None:
    """Both visits draw the same numbers, and the second turns each half-way round its range.

    Two seeds would not do: one time in six, both would throw the same die.
    """
    shared, own = random.Random(0), vars(random)["_inst"]
    is_seeded = False
    below, fraction, seed = own._randbelow, own.random, own.seed

    def seed_by_the_app(a: Any = None, version: int = 2) -> None:
        nonlocal is_seeded
        is_seeded = a is not None
        seed(a, version)

    own._randbelow = lambda n: (
        below(n) if is_seeded else (shared.randrange(n) + turn * (n // 2)) % n
    )
    own.random = lambda: fraction() if is_seeded else (shared.random() + turn / 2) % 1
    vars(random).update(random=own.random, seed=seed_by_the_app)


def _place_in(report: str) -> str:
    """The app's last line in a traceback."""
    places = _FRAME.findall(report)
    return "{}, line {}: ".format(*places[-1]) if places else ""


def _failure(page: Any, report: str) -> dict[str, str]:
    """What the simulated page lacks, such as a canvas, is no error of the app's."""
    unindented = [line for line in report.splitlines() if re.match(r"[\w.]+(:|$)", line)]
    reason = (unindented or report.splitlines())[-1]
    text = f"{_place_in(report)}{reason.rstrip('.')}"
    if page.unsupported.length or _FROM_THE_PAGE.match(reason):
        return {"skipped": f"{text}. The build's simulated page may lack what this needs."}
    return {"error": f"{text}."}


async def _run_main(page: Any) -> dict[str, str]:
    """Nothing runs between the end of main.py and the capture, so a Resource is still loading."""
    dom = importlib.import_module("microtick.dom._internal")
    try:
        __main__.__file__ = path = "/app/main.py"
        code = compile(Path(path).read_bytes(), path, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if running := eval(code, vars(__main__)):
            await running
        importlib.import_module("microtick").flush()
    except (asyncio.CancelledError, KeyboardInterrupt):
        reason = "main.py does not come to its end. Start an endless loop as a task."
        if page.requests.length:
            reason = (
                f"main.py waits for {page.requests[0]}, which the build never gets. "
                "Wait for it in a Resource, whose loading state is then prerendered."
            )
        return {"skipped": _place_in(traceback.format_exc()) + reason}
    except BaseException:
        return _failure(page, traceback.format_exc())
    result: dict[str, str] = json.loads(page.capture(dom.page.exports))
    return result


async def _prerender(page: Any) -> dict[str, str]:
    pyodide_js.setInterruptBuffer(page.interrupts())
    running = asyncio.ensure_future(_run_main(page))
    while not running.done():
        await asyncio.wait([running], timeout=0.1)
        if page.hasWaitedTooLong():
            running.cancel()
    if page.errors.length:  # from a hole, a ref or an effect
        return _failure(page, page.errors[0])
    return running.result()


async def main() -> None:
    script, jsdom, folder = json.loads(js.scriptArguments)
    node = js.process
    _install_app()
    job = Path("/job/job.json").read_text()
    _draw_by_turns(int(json.loads(job)["clockShiftMs"] != 0))
    page = (await js.importFile(script)).openPage(jsdom, folder, job)
    loader = sys.modules["_microtick_host"] = ModuleType("_microtick_host")
    vars(loader)["host"] = page.host
    Path("/job/result.json").write_text(json.dumps(await _prerender(page)))
    node.exit(0)  # the app's timers would keep Node running
