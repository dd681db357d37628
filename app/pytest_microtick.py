"""The hooks and fixtures of microtick.testing.

pytest imports this in every run, so it stands outside the package, and imports that only when a
test needs it.
"""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from microtick.testing._pages import AppPage
    from playwright.sync_api import Browser, Page


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("microtick").addoption(
        "--microtick-json", type=Path, metavar="PATH", help="write what was measured to this file"
    )
    parser.addini("microtick_app", "the app's folder, from pytest's root folder", default="")
    parser.addini(
        "microtick_timeout", "seconds after which a browser test is stopped", default="30"
    )


@pytest.fixture(scope="session")
def microtick_browser(request: pytest.FixtureRequest) -> Iterator[Browser]:
    """The browser in which `app` opens. Override it to use your own."""
    from microtick.testing._pages import browser_for

    yield from browser_for(request)


@pytest.fixture(scope="session")
def _microtick_url(pytestconfig: pytest.Config) -> Iterator[str]:
    from microtick.testing._pages import served_app

    yield from served_app(pytestconfig)


@pytest.fixture
def _microtick_page(
    _microtick_url: str, microtick_browser: Browser, pytestconfig: pytest.Config
) -> Iterator[AppPage]:
    from microtick.testing._pages import app_folder, opened

    yield from opened(microtick_browser, _microtick_url, app_folder(pytestconfig))


@pytest.fixture
def app(_microtick_page: AppPage) -> Page:
    """A ready Playwright page of the microtick app in pytest's root folder."""
    return _microtick_page.page


@pytest.fixture
def app_errors(_microtick_page: AppPage) -> list[str]:
    """The uncaught errors of `app`. Any that a test leaves in this list fail it."""
    return _microtick_page.errors


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any, None]:
    outcome = yield
    if page := getattr(item, "funcargs", {}).get("_microtick_page"):
        page.check(item, outcome)


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if file_path.match("browser_test_*.py") and _is_ours(file_path, parent.config):
        from microtick.testing._collecting import BrowserFile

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
    collecting = sys.modules.get("microtick.testing._collecting")
    if collecting and isinstance(item, collecting.BrowserTest):
        item.amend(outcome.get_result())
    results = sys.modules.get("microtick.testing._results")
    if results and (taken := results.take()):
        outcome.get_result().microtick = taken  # a report carries it from an xdist worker too


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Summary(config.getoption("--microtick-json")))


class _Summary:
    def __init__(self, path: Path | None) -> None:
        self._path = path and path.absolute()
        self._results: list[tuple[str, dict[str, Any]]] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._results += [(report.nodeid, result) for result in getattr(report, "microtick", ())]

    def pytest_sessionfinish(self) -> None:
        if self._path:
            from microtick.testing._results import write_json

            write_json(self._path, ({"test": t} | result["figures"] for t, result in self._results))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._results:
            terminalreporter.section("microtick")
        last = None
        for test, result in self._results:
            if test != last:
                terminalreporter.line(last := test)
            for line in result["text"].splitlines():
                terminalreporter.line(f"  {line}")
