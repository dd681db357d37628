"""Runs pytest in the page, one request of the host's at a time.

pytest is not async, so it waits for requests and for async tests by stack switching.
"""

from __future__ import annotations

import asyncio
import base64
import importlib
import inspect
import io
import json
import logging
import os
import sys
import zipfile
from collections.abc import Callable, Coroutine, Generator, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from types import MethodType, coroutine
from typing import Any
from warnings import WarningMessage

import js
import pytest
from pyodide.ffi import can_run_sync, create_proxy, run_sync

from microtick import Scope, loop

from .body import Body, import_main_without_an_owner
from .reports import ROOT, described, phase_of, sections_of, text_of

_OPTIONS = [
    *("--rootdir", str(ROOT), "--config-file", os.devnull, "--confcutdir", str(ROOT)),
    *(
        "--import-mode=importlib",
        "--quiet",
        "--capture=tee-sys",
        "--color=no",
        "--code-highlight=no",
    ),
    *("-o", "python_files=browser_test_*.py", "-W", "ignore::pytest.PytestUnknownMarkWarning"),
    *("-p", "no:cacheprovider", "-p", "no:faulthandler", "-p", "no:unraisableexception"),
]

_requests: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
_answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
_session: list[asyncio.Task[object]] = []


class _LiveLog(logging.Handler):
    """Streams output and finished phases to the host, in case the page never answers.

    A binding of the DevTools protocol works while a page is frozen. So does the console, but that
    records the stack of each message, which takes over a millisecond from inside pytest.
    """

    _MAX_WRITES = 2000  # in one phase, since an endless loop may print

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(levelname)-8s %(name)s: %(message)s"))
        self._send = js.microtickLiveLog
        del js.microtickLiveLog
        self._left = 0

    def send(self, kind: str, content: object) -> None:
        self._send(json.dumps([kind, content]))

    def write(self, stream: str, text: str) -> None:
        if self._left and text:
            self._left -= 1
            self.send(stream, text if self._left else "\n[Later output is left out.]\n")

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Exception):  # pytest's own handler reports a record that is malformed
            self.write("log", f"{self.format(record)}\n")

    @contextmanager
    def capturing(self) -> Iterator[None]:
        self._left = self._MAX_WRITES
        logging.root.addHandler(self)
        try:
            yield
        finally:
            logging.root.removeHandler(self)
            self._left = 0


_live_log = _LiveLog()


class _Stream(io.StringIO):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def write(self, text: str) -> int:
        _live_log.write(self._name, text)
        return super().write(text)


async def start(options: str) -> None:
    if not can_run_sync():
        raise RuntimeError("Browser tests need stack switching: Chromium 137 or newer.")
    ROOT.mkdir()
    sys.dont_write_bytecode = True
    import_main_without_an_owner()

    async def main() -> object:
        with redirect_stdout(_Stream("stdout")) as out, redirect_stderr(_Stream("stderr")) as err:
            pytest.main([*_OPTIONS, *json.loads(options), "/tmp"], [_Plugin()])
        return (out.getvalue() + err.getvalue())[-4000:]

    _session.append(asyncio.ensure_future(main()))
    await _answer()


async def answer(request: str) -> str:
    _requests.put_nowait(json.loads(request))
    return json.dumps(await _answer())


async def _answer() -> dict[str, Any]:
    answered = asyncio.ensure_future(_answers.get())
    await asyncio.wait([answered, *_session], return_when=asyncio.FIRST_COMPLETED)
    if not answered.done():
        raise RuntimeError(f"pytest has ended:\n{_session[0].result()}")
    return answered.result()


@coroutine
def _inside(scope: Scope, work: Coroutine[Any, Any, object]) -> Generator[Any, Any, object]:
    """Await `work`, with `scope` owning what each of its steps makes."""
    step: Callable[[Any], Any] = work.send
    given: Any = None
    while True:
        try:
            with scope:
                awaited = step(given)
        except StopIteration as end:
            return end.value
        try:
            step, given = work.send, (yield awaited)
        except BaseException as error:
            step, given = work.throw, error


async def _awaited(work: Any) -> Any:
    """An error as a value. `run_sync` would take a skip, which is no Exception, for fatal."""
    try:
        return await work, None
    except BaseException as error:
        return None, error


def _wait(work: Any) -> Any:
    __tracebackhide__ = True
    result, error = run_sync(_awaited(work))
    if error is not None:
        raise error
    return result


def _blocking(
    fixture: Callable[..., Any], wait: Callable[[Any], object]
) -> Callable[..., Iterator[object]]:
    if isinstance(fixture, MethodType):  # pytest binds it again, to the test's own instance
        return MethodType(_blocking(fixture.__func__, wait), fixture.__self__)

    def run(*args: object, **kwargs: object) -> Iterator[object]:
        made = fixture(*args, **kwargs)
        yield wait(anext(made) if inspect.isasyncgen(made) else made)
        if inspect.isasyncgen(made):
            wait(anext(made, None))

    return run


class _Plugin:
    def __init__(self) -> None:
        self._body = Body()
        self._items: dict[str, pytest.Item] = {}
        self._folders: dict[Path, pytest.Collector] = {}
        self._reports: list[Any] = []
        self._errors: list[str] = []
        self._warnings: list[tuple[str, str, str, int]] = []
        self._scope = Scope()
        for name in ("error", "unhandledrejection"):
            js.addEventListener(name, create_proxy(self._on_error))

    def _on_error(self, event: Any) -> None:
        error = event.reason if event.type == "unhandledrejection" else event.error or event
        self._errors.append(text := str(getattr(error, "message", error)))

        def forget_if_handled() -> None:  # by a listener that comes after this one
            if event.defaultPrevented and text in self._errors:
                self._errors.remove(text)

        asyncio.get_event_loop().call_soon(forget_if_handled)

    def pytest_collection(self) -> bool:
        return True  # nothing, until the host asks

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_directory(self, path: Path) -> Generator[None, Any, object]:
        """One node for a folder, however many files are collected: its fixtures belong to it."""
        found = yield
        return found and self._folders.setdefault(path, found)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._reports.append(report)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._reports.append(report)
        if type(report) is pytest.TestReport:  # and not a subtest's
            _live_log.send("phase", [report.when, phase_of(self._reports, report.when)])

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self) -> Generator[None, object, object]:
        __tracebackhide__ = True
        with _live_log.capturing():
            return (yield)

    pytest_runtest_call = pytest_runtest_teardown = pytest_runtest_setup
    pytest_make_collect_report = pytest_runtest_setup

    def pytest_warning_recorded(self, warning_message: WarningMessage, when: str) -> None:
        if when != "config":
            warning = warning_message
            file = warning.filename.removeprefix(f"{ROOT}/")
            self._warnings.append(
                (str(warning.message), warning.category.__name__, file, warning.lineno)
            )

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        answer: dict[str, Any] = {}
        while True:
            _answers.put_nowait(answer)
            request = run_sync(_requests.get())
            answer = (
                self._collect(session, **request) if "collect" in request else self._run(**request)
            )
            answer["warnings"], self._warnings = self._warnings, []

    def _collect(
        self, session: pytest.Session, collect: str, files: str, paths: list[str]
    ) -> dict[str, Any]:
        zipfile.ZipFile(io.BytesIO(base64.b64decode(files))).extractall(ROOT)
        sys.path += [folder for path in paths if (folder := str(ROOT / path)) not in sys.path]
        importlib.invalidate_caches()
        self._body.restore()
        self._reports.clear()
        try:
            items: list[Any] = list(session.perform_collect([str(ROOT / collect)]))
        except pytest.UsageError:  # the reports say why
            items = []
        for report in self._reports:
            return {
                "outcome": report.outcome,
                "text": text_of(report),
                "sections": sections_of(report),
            }
        self._items |= {item.nodeid: item for item in items}
        return {"outcome": "passed", "tests": list(map(described, items))}

    def _run(self, run: str, following: str | None) -> dict[str, Any]:
        if run not in self._items:
            text = "The test is gone: its id is not the same on each import."
            return {"phases": {"setup": {"outcome": "failed", "text": text, "sections": []}}}
        item, reports = self._items[run], self._reports
        reports.clear()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=self._items.get(following or ""))
        return {"phases": {report.when: phase_of(reports, report.when) for report in reports}}

    @pytest.fixture(autouse=True)
    def _clean_page(self) -> Iterator[None]:
        self._body.restore()
        self._errors.clear()
        self._scope = Scope()
        older = asyncio.all_tasks()
        yield
        self._scope.dispose()
        if left := asyncio.all_tasks() - older:
            for task in left:
                task.cancel()
            _wait(_two_tasks())

    @pytest.fixture
    def mount_point(self) -> Any:
        """The empty element `#app`."""
        return self._body.empty_app()

    @pytest.fixture
    def app_errors(self) -> list[str]:
        """The page's uncaught errors. Any that a test leaves in this list fail it."""
        return self._errors

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, object, object]:
        """What a test's own fixtures make ends with the test."""
        __tracebackhide__ = True
        fixture = fixturedef.func
        owned = fixturedef.scope == "function" and fixturedef.argname != "_clean_page"
        if inspect.iscoroutinefunction(fixture) or inspect.isasyncgenfunction(fixture):
            fixturedef.func = _blocking(fixture, self._wait_as_test if owned else _wait)
            try:
                return (yield)
            finally:
                fixturedef.func = fixture
        with self._scope if owned else nullcontext():
            return (yield)

    def _wait_as_test(self, work: Any) -> object:
        __tracebackhide__ = True
        return _wait(_inside(self._scope, work))

    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool:
        __tracebackhide__ = True
        if not hasattr(pyfuncitem, "_fixtureinfo"):
            pytest.fail(
                f"microtick needs pytest's private name _fixtureinfo, and version "
                f"{pytest.__version__} lacks it. Install pytest==9.2.0, which has it.",
                pytrace=False,
            )
        arguments = {name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}
        try:
            with self._scope:
                result = pyfuncitem.obj(**arguments)
            if inspect.isasyncgen(result):
                pytest.fail("A test cannot yield: none of its code would run.", pytrace=False)
            if inspect.iscoroutine(result):
                self._wait_as_test(result)
        finally:
            _wait(_two_tasks())
            text = "\n\n".join(self._errors[:5])
            if text and sys.exception() is not None:
                pyfuncitem.add_report_section("call", "errors", text)
        if text:
            pytest.fail(f"The page had an uncaught error.\n\n{text}", pytrace=False)
        return True


async def _two_tasks() -> None:
    """By then the last flush has run, and so have the checks that the warnings put off."""
    await loop.next_task()
    await loop.Promise(lambda resolve, _: loop.set_timeout(resolve, 0))
