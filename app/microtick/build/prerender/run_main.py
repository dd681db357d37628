"""Runs the app's main.py in a simulated page, and writes /job/result.json.

That holds the `page` with what was mounted, or the `problem` that kept it from being made.
"""

import ast
import asyncio
import importlib
import json
import os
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

_TIME_LIMIT_S = 20
_NETWORK_WAIT_S = 1  # after a request, which will never be answered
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


def _explain(report: str, reason: str | None = None) -> str:
    """The app's last line in a traceback, and what went wrong there."""
    if reason is None:
        unindented = [line for line in report.splitlines() if re.match(r"[\w.]+(:|$)", line)]
        reason = (unindented or report.splitlines())[-1]
    places = _FRAME.findall(report)
    place = "{}, line {}: ".format(*places[-1]) if places else ""
    return f"{place}{reason.rstrip('.')}."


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
        reason = f"main.py had not ended after {_TIME_LIMIT_S} seconds"
        if page.requests.length:
            reason = (
                f"main.py waits for {page.requests[0]}, which the build never gets. "
                "Wait for it in a Resource, whose loading state is then prerendered"
            )
        return {"problem": _explain(traceback.format_exc(), reason)}
    except BaseException:
        return {"problem": _explain(traceback.format_exc())}
    result: dict[str, str] = json.loads(page.capture(dom.page.mountedOn))
    return result


async def _prerender(page: Any) -> dict[str, str]:
    clock = asyncio.get_running_loop().time
    deadline = clock() + _TIME_LIMIT_S
    pyodide_js.setInterruptBuffer(page.interruptAfter(1000 * (_TIME_LIMIT_S + 1)))
    running = asyncio.ensure_future(_run_main(page))
    while not running.done():
        await asyncio.wait([running], timeout=0.1)
        if page.requests.length:
            deadline = min(deadline, clock() + _NETWORK_WAIT_S)
        if clock() > deadline:
            running.cancel()
    if page.errors.length:  # from a hole, a ref or an effect
        return {"problem": _explain(page.errors[0])}
    return running.result()


async def main() -> None:
    script, jsdom, folder = json.loads(js.scriptArguments)
    node = js.process
    _install_app()
    page = (await js.importFile(script)).openPage(jsdom, folder, Path("/job/job.json").read_text())
    loader = sys.modules["_microtick_host"] = ModuleType("_microtick_host")
    vars(loader)["host"] = page.host
    Path("/job/result.json").write_text(json.dumps(await _prerender(page)))
    node.exit(0)  # the app's timers would keep Node running
