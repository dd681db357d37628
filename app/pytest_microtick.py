"""The hooks and fixtures of microtick.testing.

pytest imports this in every run, so it stands outside the package, and imports that only when a
test needs it.
"""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from microtick.testing.browser.app_fixture import AppContext
    from playwright.sync_api import Browser, BrowserContext, Page


_FILES = {
    "--microtick-json": "write what was measured to this file",
    "--microtick-baseline": "fail if a measurement is worse than in this earlier --microtick-json",
    "--microtick-report": "write a report, as Markdown, or as HTML if PATH ends in .html",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    for flag, help in _FILES.items():
        parser.getgroup("microtick").addoption(flag, type=Path, metavar="PATH", help=help)
    parser.addini("microtick_app", "the app's folder, from pytest's root folder", default="")
    # In [tool.pytest] a value has a type. Only newer versions of pytest allow either of two.
    kinds: list[Any] = [float | str, "float", "string"]
    for kind in kinds:
        with suppress(AssertionError, ValueError):
            help = "seconds after which a browser test is stopped"
            parser.addini("microtick_timeout", help, type=kind, default=30)
            break


@pytest.fixture(scope="session")
def microtick_browser(request: pytest.FixtureRequest) -> Iterator[Browser]:
    """The browser in which `app` opens. Override it to use your own."""
    from microtick.testing.browser.app_fixture import browser_for

    yield from browser_for(request)


@pytest.fixture(scope="session")
def app_url(pytestconfig: pytest.Config) -> Iterator[str]:
    """The address of the microtick app in pytest's root folder, which is built and served once."""
    from microtick.testing.browser.app_fixture import served_app

    yield from served_app(pytestconfig)


@pytest.fixture
def _microtick_context(
    app_url: str, microtick_browser: Browser, request: pytest.FixtureRequest
) -> Iterator[AppContext]:
    from microtick.testing.browser.app_fixture import opened

    yield from opened(microtick_browser, app_url, request)


@pytest.fixture
def app_context(_microtick_context: AppContext) -> BrowserContext:
    """The context of `app`, before any page has opened. Override it to mock an API or log in."""
    return _microtick_context.context


@pytest.fixture
def app(app_context: BrowserContext, app_url: str) -> Page:
    """A ready Playwright page of the app."""
    from microtick.testing.browser.app_fixture import started

    return started(app_context, app_url)


@pytest.fixture
def app_errors(_microtick_context: AppContext) -> list[str]:
    """The uncaught errors of the app's pages. Any that a test leaves in this list fail it."""
    return _microtick_context.errors


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any, None]:
    outcome = yield
    if context := getattr(item, "funcargs", {}).get("_microtick_context"):
        context.check(item, outcome)


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if file_path.match("browser_test_*.py") and _is_ours(file_path, parent.config):
        from microtick.testing.components.pytest_items import BrowserFile

        # In place of pytest's own collector, which would import it.
        outcome.force_result([BrowserFile.from_parent(parent, path=file_path)])


def _is_ours(path: Path, config: pytest.Config) -> bool:
    """Another project may well have a file of this name."""
    return bool(config.getini("microtick_app")) or any(
        file.is_file() and b"microtick" in file.read_bytes().replace(b"\0", b"")  # also in UTF-16
        for file in (path, config.rootpath / "main.py")
    )


def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    if hasattr(item, "next_in_page"):
        item.next_in_page = nextitem


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    outcome = yield
    collecting = sys.modules.get("microtick.testing.components.pytest_items")
    if collecting and isinstance(item, collecting.BrowserTest):
        item.amend(outcome.get_result())
    results = sys.modules.get("microtick.testing.reports.results")
    if results and (taken := results.take()):
        outcome.get_result().microtick = taken  # a report carries it from an xdist worker too


def pytest_configure(config: pytest.Config) -> None:
    if any(map(config.getoption, _FILES)):
        from microtick.testing.reports.results import Wanted

        Wanted.explanations = True
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Summary(*map(config.getoption, _FILES)))


class _Summary:
    def __init__(self, *paths: Path | None) -> None:
        self._outputs = None
        if any(paths):
            from microtick.testing.reports.run_end import Outputs

            self._outputs = Outputs(*paths)
        self._results: list[tuple[str, dict[str, Any]]] = []
        self._errors: dict[str, str] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            crash = getattr(report.longrepr, "reprcrash", None)
            self._errors.setdefault(report.nodeid, crash.message if crash else report.longreprtext)
        for result in getattr(report, "microtick", ()):
            result["figures"]["failed"] = report.failed
            self._results.append((report.nodeid, result))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._outputs is None:
            return
        results = [{"test": test} | result["figures"] for test, result in self._results]
        if (why := self._outputs.write(results, self._errors)) and not session.exitstatus:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
            self._outputs.lines.append(f"The run fails, since {why}")

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        closing = self._outputs.lines if self._outputs else []
        if self._results or closing:
            terminalreporter.section("microtick")
        last = None
        for test, result in self._results:
            if test != last:
                terminalreporter.line(last := test)
            for line in result["text"].splitlines():
                terminalreporter.line(f"  {line}")
        if noisy := sum("undecided" in result["figures"] for _, result in self._results):
            terminalreporter.line(f"{noisy} passed, but too noisy to tell.", yellow=True)
        for line in closing:
            terminalreporter.line(line, red=line.startswith(("worse", "The run fails")))
