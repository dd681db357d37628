"""The implementation of the `app` fixture."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from ...build import apps
from ...build.problems import Problem
from ...serve.server import APP_HEADERS, in_background
from ...timing import without_a_loop
from .chromium import chromium, launch_options
from .playwright_calls import START_TIMEOUT_MS, STARTED, call_within, error_text
from .warning import MicrotickWarning

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Page

_WARNING = re.compile(r"(.+?):(\d+): Warning: (.*)")
_NEXT_TASK = "new Promise((done) => setTimeout(done, 0, true))"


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
            "name that with the setting microtick_app. Write each option as --name=PATH: a "
            "separate PATH can move pytest's root folder.",
            pytrace=False,
        )
    with problems_as_failures():
        site = apps.build(folder, warnings=True)
    with in_background(site.all_files(), APP_HEADERS) as server:
        yield server.url


class Console:
    """The uncaught errors and the warnings of some pages."""

    def __init__(self, folders: dict[str, Path]) -> None:
        """`folders`: where each of the page's folders is on this machine."""
        self.errors: list[str] = []
        self._folders = folders
        self._warnings: list[re.Match[str]] = []

    def listen_to(self, page: Any) -> None:
        page.on("pageerror", self._on_page_error)
        page.on("console", self._on_console)

    def _on_page_error(self, error: Any) -> None:
        self.errors.append(error_text(error))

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


class AppContext(Console):
    """A browser context, with the errors and the warnings of all its pages."""

    def __init__(self, context: BrowserContext, folder: Path) -> None:
        super().__init__({"/app/": folder})
        self.context = context
        context.on("page", self.listen_to)

    def _uncaught(self) -> str:
        """Takes the errors, once those that are on their way have come."""
        from playwright.sync_api import Error

        for page in self.context.pages:
            with suppress(Error, TimeoutError):  # the test has closed or frozen the page
                for _ in range(2):  # a warning is given a task after the flush
                    without_a_loop(call_within(2000, page, "evaluate", _NEXT_TASK, None))
        errors, self.errors[:] = self.errors[:5], []
        return "\n\n".join(errors and ["The page had an uncaught error.", *errors])

    def check(self, item: pytest.Item, outcome: Any) -> None:
        """Fail a test that has passed, or add to a failure that an error may have caused."""
        text = self._uncaught()
        try:
            self.warn()
        except MicrotickWarning as warning:  # under -W error
            outcome.force_exception(warning.with_traceback(None))
        if text and outcome.excinfo is None:
            outcome.force_exception(pytest.fail.Exception(text, pytrace=False))
        elif text:
            item.add_report_section("call", "page errors", text)

    def check_teardown(self) -> None:
        if text := self._uncaught():
            pytest.fail(text, pytrace=False)
        self.warn()


def opened(browser: Any, url: str, request: pytest.FixtureRequest) -> Iterator[AppContext]:
    asked = request.config.getoption("browser", None) or ()  # an option of pytest-playwright's
    if browser.browser_type.name == "chromium" and (others := set(asked) - {"chromium"}):
        text = (
            f"--browser {min(others)} does not apply to the fixture `app`, which ran in Chromium. "
            "To change that, override the fixture microtick_browser."
        )
        warnings.warn(text, MicrotickWarning, stacklevel=1)
    with browser.new_context(base_url=url) as context:
        app = AppContext(context, app_folder(request.config))
        yield app
        app.check_teardown()


def started(context: BrowserContext, url: str) -> Page:
    page = context.new_page()
    page.goto(url)
    page.wait_for_selector(STARTED, state="attached", timeout=START_TIMEOUT_MS)
    if why := page.evaluate("microtickHost.failure"):
        pytest.fail(f"The app did not start.\n\n{why}", pytrace=False)
    return page
