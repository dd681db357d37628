"""The implementation of the `app` fixture."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ..build import apps
from ..build.problems import Problem
from ..serve.server import APP_HEADERS, in_background
from ..timing import without_a_loop
from ._playwright import evaluate_within
from .chromium import chromium, launch_options

if TYPE_CHECKING:
    from playwright.sync_api import Page

STARTED = "html:is([data-state=ready], [data-state=failed])"
START_TIMEOUT_MS = 120_000
_WARNING = re.compile(r"(.+?):(\d+): Warning: (.*)")
_NEXT_TASK = "new Promise((done) => setTimeout(done, 0, true))"


class MicrotickWarning(UserWarning):
    """A mistake that leaves a page quietly not working."""


@contextmanager
def problems_as_failures() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise pytest.fail.Exception(f"microtick: {problem}", pytrace=False) from None


def app_folder(config: pytest.Config) -> Path:
    folder: Path = config.rootpath / config.getini("microtick_app")
    return folder


def is_headed(config: pytest.Config) -> bool:
    return bool(config.getoption("headed", False))  # an option of pytest-playwright's


def browser_for(request: pytest.FixtureRequest) -> Iterator[Any]:
    try:  # a thread can run only one Playwright, so pytest-playwright's is shared
        kind = request.getfixturevalue("playwright").chromium
    except pytest.FixtureLookupError:
        with problems_as_failures(), chromium() as browser:
            yield browser
    else:
        with problems_as_failures():
            options = launch_options(kind)
        with kind.launch(**options, headless=not is_headed(request.config)) as browser:
            yield browser


def served_app(config: pytest.Config) -> Iterator[str]:
    folder = app_folder(config)
    if not (folder / "main.py").is_file():
        pytest.fail(
            f"The fixture `app` found no main.py in {folder}. Run pytest in the app's folder, or "
            "name that with the setting microtick_app.",
            pytrace=False,
        )
    with problems_as_failures():
        site = apps.build(folder, warnings=True)
    with in_background(site.all_files(), APP_HEADERS) as server:
        yield server.url


class Console:
    """The uncaught errors and the warnings of a page."""

    def __init__(self, page: Any, folders: dict[str, Path]) -> None:
        """`folders`: where each of the page's folders is on this machine."""
        self.errors: list[str] = []
        self._folders = folders
        self._warnings: list[re.Match[str]] = []
        page.on("pageerror", self._on_page_error)
        page.on("console", self._on_console)

    def _on_page_error(self, error: Any) -> None:
        self.errors.append(
            error.message if "Traceback" in error.message else error.stack or error.message
        )

    def _on_console(self, message: Any) -> None:
        if message.type == "warning" and (found := _WARNING.match(message.text)):
            self._warnings.append(found)

    def warn(self) -> None:
        while self._warnings:
            file, line, text = self._warnings.pop(0).groups()
            for inside, folder in self._folders.items():
                if file.startswith(inside):
                    file = str(folder / file.removeprefix(inside))
                    break
            warnings.warn_explicit(text, MicrotickWarning, file, int(line))


class AppPage(Console):
    def __init__(self, page: Any, folder: Path) -> None:
        super().__init__(page, {"/app/": folder})
        self.page: Page = page

    def check(self, item: pytest.Item, outcome: Any) -> None:
        """Fail a test that has passed, or add to a failure that an error may have caused."""
        from playwright.sync_api import Error

        with suppress(Error, TimeoutError):  # the test has closed or frozen the page
            for _ in range(2):  # a warning is given a task after the flush
                without_a_loop(evaluate_within(self.page, _NEXT_TASK, 2000))
        try:
            self.warn()
        except MicrotickWarning as warning:  # under -W error
            outcome.force_exception(warning.with_traceback(None))
        if not self.errors:
            return
        text = "The page had an uncaught error.\n\n" + "\n\n".join(self.errors[:5])
        if outcome.excinfo is None:
            outcome.force_exception(pytest.fail.Exception(text, pytrace=False))
        else:
            item.add_report_section("call", "page errors", text)


def opened(browser: Any, url: str, folder: Path) -> Iterator[AppPage]:
    with browser.new_context(base_url=url) as context:
        app = AppPage(context.new_page(), folder)
        app.page.goto(url)
        app.page.wait_for_selector(STARTED, state="attached", timeout=START_TIMEOUT_MS)
        if why := app.page.evaluate("microtickHost.failure"):
            pytest.fail(f"The app did not start.\n\n{why}", pytrace=False)
        yield app
