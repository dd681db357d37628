"""The page in which browser tests run, under a pytest of its own: in_page/runner.py.

Its Playwright runs in a separate thread. So it cannot clash with another plugin's Playwright, and a
frozen page can be abandoned.
"""

from __future__ import annotations

import asyncio
import base64
import importlib.util
import json
import shlex
import threading
from collections.abc import Coroutine, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

import pytest

from ...build import apps
from ...build.archives import Files, pack
from ...build.output import site
from ...build.problems import Problem
from ...build.source.files import files_in, for_python
from ...serve.server import APP_HEADERS, in_background
from ..browser.app_fixture import Console, app_folder, is_headed
from ..browser.chromium import NO_PLAYWRIGHT, launch_options
from ..browser.playwright_calls import START_TIMEOUT_MS, STARTED

T = TypeVar("T")

_PAGE = (
    '<!doctype html><html lang="en"><title>Tests</title><body><div id="app"></div></body></html>'
)
_ROOT = "/project/"  # pytest's root folder, in the page
_CONFTEST = "browser_conftest.py"
_MAX_DATA_FILE_BYTES = 1 << 20
_PYTEST = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
_LIVE_LOG = "microtickLiveLog"  # the global function that the runner takes for its messages
_REQUEST = "(request) => microtickHost.pyodide.pyimport('microtick_runner.runner').answer(request)"


class Stopped(Exception):  # noqa: N818 - it is a test's outcome
    """The page gave no answer, and was closed."""

    def __init__(self, why: str, live_log: Sequence[tuple[str, Any]] = ()) -> None:
        super().__init__(why)
        self.phases: dict[str, Any] = {}  # those of the test that had ended
        self.output: dict[str, str] = {}  # since then, by stream
        for kind, content in live_log:
            if kind == "phase":
                when, phase = content
                self.phases[when], self.output = phase, {}
            else:
                self.output[kind] = self.output.get(kind, "") + content


def _own_pytest() -> Files:
    """This machine's pytest is pure Python, so the page gets the same version."""
    own = Path(__file__).with_name("in_page").glob("*.py")
    files = {f"microtick_runner/{file.name}": file.read_bytes() for file in own}
    for name in _PYTEST:
        spec = importlib.util.find_spec(name)
        if spec is not None and spec.origin is not None:
            origin = Path(spec.origin)
            top = origin.parent if spec.submodule_search_locations else origin
            for file in top.rglob("*.py") if top.is_dir() else [top]:
                files[file.relative_to(top.parent).as_posix()] = file.read_bytes()
    return files


def _site(config: pytest.Config) -> site.Site:
    folder = app_folder(config)
    if (folder / "main.py").is_file():
        built = apps.build(folder, warnings=True, prerendering=False)
    else:
        built = site.assemble(_PAGE, {}, warnings=True)
    built.config["main"] = False
    built.files["pytest.zip"] = pack(_own_pytest())
    return built


def _options(config: pytest.Config) -> list[str]:
    """This run's settings that decide what the page's pytest collects and reports."""
    strict = config.getini("xfail_strict")
    settings = {
        "verbosity_assertions": config.get_verbosity("assertions"),
        "xfail_strict": config.getini("strict") if strict is None else strict,
        "empty_parameter_set_mark": config.getini("empty_parameter_set_mark") or "skip",
        "python_classes": shlex.join(config.getini("python_classes")),
        "python_functions": shlex.join(config.getini("python_functions")),
    }
    options = [f"--tb={config.getoption('tbstyle', 'auto')}"]
    options += [f"--override-ini={name}={value}" for name, value in settings.items()]
    options += [f"--{flag}" for flag in ("runxfail", "showlocals") if config.getoption(flag, False)]
    if config.pluginmanager.has_plugin("logging") and (
        level := config.getoption("log_level") or config.getini("log_level")
    ):
        options.append(f"--log-level={level}")
    return options


class Remote:
    def __init__(self, config: pytest.Config) -> None:
        if importlib.util.find_spec("playwright") is None:
            raise Problem(NO_PLAYWRIGHT)
        self._config = config
        try:
            self._timeout = float(config.getini("microtick_timeout"))
        except (ValueError, TypeError, pytest.UsageError) as error:
            raise Problem(f"microtick_timeout must be a number of seconds: {error}") from None
        self._stack = ExitStack()
        files = _site(config).all_files()
        self._url = self._stack.enter_context(in_background(files, APP_HEADERS)).url
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._playwright: Any = None
        self._browser: Any = None
        self._page: Any = None
        self._console: Console | None = None
        self._live_log: list[tuple[str, Any]] = []  # of the latest request
        self._sent: set[Path] = set()
        self._collected: set[Path] = set()

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(work, self._loop).result()
        except Problem as problem:
            raise Stopped(f"microtick: {problem}") from None

    async def _open(self) -> None:
        from playwright.async_api import async_playwright

        self._playwright = self._playwright or await async_playwright().start()
        kind = self._playwright.chromium
        self._browser = self._browser or await kind.launch(
            **launch_options(kind), headless=not is_headed(self._config)
        )
        page = await self._browser.new_page()
        self._console = Console({_ROOT: self._config.rootpath, "/app/": app_folder(self._config)})
        self._console.listen_to(page)
        await page.goto(self._url)
        await page.wait_for_selector(STARTED, state="attached", timeout=START_TIMEOUT_MS)
        if failure := await page.evaluate("microtickHost.failure"):
            raise Stopped(f"The page did not start.\n\n{failure}")
        session = await page.context.new_cdp_session(page)
        session.on("Runtime.bindingCalled", self._on_live_log)
        await session.send("Runtime.addBinding", {"name": _LIVE_LOG})
        await page.evaluate(
            """async (options) => {
              const { pyodide } = microtickHost;
              const archive = await (await fetch("pytest.zip")).arrayBuffer();
              pyodide.unpackArchive(archive, "zip", { extractDir: "/pytest" });
              pyodide.runPython("__import__('sys').path.append('/pytest')");
              await pyodide.pyimport("microtick_runner.runner").start(JSON.stringify(options));
            }""",
            _options(self._config),
        )
        self._page = page

    def _on_live_log(self, call: dict[str, Any]) -> None:
        self._live_log.append(json.loads(call["payload"]))

    async def _request(self, what: str, **request: object) -> dict[str, Any]:
        from playwright.async_api import Error

        self._live_log.clear()
        try:
            answer = await asyncio.wait_for(
                self._page.evaluate(_REQUEST, json.dumps(request)), self._timeout
            )
        except (TimeoutError, Error) as error:
            page, self._page = self._page, None
            self._sent.clear()
            self._collected.clear()
            await page.context.close()
            if isinstance(error, Error):
                raise Stopped(
                    f"{what} ended the page's Python, or left the page: {error.message}",
                    self._live_log,
                ) from None
            raise Stopped(
                f"{what} did not end in {self._timeout:g} s, and was stopped. "
                "The setting microtick_timeout gives more time.",
                self._live_log,
            ) from None
        result: dict[str, Any] = json.loads(answer)
        return result

    def _relative(self, path: Path) -> str:
        root = self._config.rootpath
        return (
            path.relative_to(root) if path.is_relative_to(root) else path.relative_to(path.anchor)
        ).as_posix()

    def _files_for(self, path: Path, folders: list[Path]) -> Files:
        """What a test may import or open, and the page does not have yet."""
        found = [
            folder / _CONFTEST
            for folder in path.parents
            if folder.is_relative_to(self._config.rootpath)
        ]
        for folder in folders:
            found += [
                folder / name for name in files_in(folder) if not name.endswith("conftest.py")
            ]
        files = {}
        for file in {*found, path, path.with_name(_CONFTEST)} - self._sent:
            if file.is_file() and (
                file.suffix == ".py" or file.stat().st_size <= _MAX_DATA_FILE_BYTES
            ):
                name = self._relative(
                    file.with_name("conftest.py") if file.name == _CONFTEST else file
                )
                files[name] = (
                    for_python(file.read_bytes()) if file.suffix == ".py" else file.read_bytes()
                )
                self._sent.add(file)
        return files

    async def _collect(self, path: Path) -> dict[str, Any]:
        if self._page is None:
            await self._open()
        folders = [*self._config.getini("pythonpath"), path.parent]
        found = await self._request(
            f"Importing {path.name}",
            collect=self._relative(path),
            files=base64.b64encode(pack(self._files_for(path, folders))).decode(),
            paths=list(map(self._relative, folders)),
        )
        self._collected.add(path)
        return found

    async def _run(self, path: Path, test: str, following: str | None) -> dict[str, Any]:
        if path not in self._collected:  # in a page that has taken the place of one that hung
            await self._collect(path)
        return await self._request("The test", run=test, following=following)

    def collect(self, path: Path) -> dict[str, Any]:
        return self._wait(self._collect(path))

    def run(self, path: Path, test: str, following: str | None) -> dict[str, Any]:
        return self._wait(self._run(path, test, following))

    def warn(self) -> None:
        if self._console is not None:
            self._console.warn()

    async def _close(self) -> None:
        if self._playwright is not None:
            await self._playwright.stop()  # which ends its browser

    def close(self) -> None:
        with self._stack:
            self._wait(self._close())
            self._loop.call_soon_threadsafe(self._loop.stop)
