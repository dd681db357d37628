import pytest
from microtick.build import new_app
from microtick.build.output.export import export
from microtick.serve.server import in_background
from microtick.testing.browser.chromium import chromium
from playwright.sync_api import expect
from support import (
    PATIENCE_MS,
    VIEWPORT,
    Tab,
    WarmContext,
    keeper_files,
    library_site,
    talk_site,
)

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with chromium("--process-per-site") as browser:
        yield browser


@pytest.fixture(scope="session")
def library_url():
    with in_background(library_site().all_files()) as server:
        yield server.url


@pytest.fixture(scope="session")
def talk_url():
    with in_background(talk_site(warnings=True).all_files() | keeper_files()) as server:
        yield server.url


@pytest.fixture(scope="session")
def _library_profile(browser, library_url):
    with Tab(browser, library_url, viewport=VIEWPORT) as tab:
        tab.wait_for_snapshot()
        yield tab


@pytest.fixture(scope="module")
def library_tab(_library_profile, library_url):
    """The library's page. After each module it gets a new Python, from the snapshot."""
    tab = _library_profile
    yield tab
    tab.page.goto(library_url)
    tab.wait_until()
    tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    for seen in (tab.errors, tab.requests, tab.warnings):
        seen.clear()


@pytest.fixture
def tab(library_tab):
    """An empty page with the library loaded. An error that a test does not take fails it."""
    yield library_tab
    library_tab.python("from inside import harness; harness.clean_up()")
    assert library_tab.take_errors() == []


@pytest.fixture(scope="session")
def talk_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("USB stick é") / "talk.html"
    export(talk_site(), path)
    return path


@pytest.fixture(scope="session")
def _talk_context(browser, talk_url):
    warm = WarmContext(browser, talk_url)
    with Tab(browser, talk_url, context=warm.take()) as tab:
        tab.wait_for_snapshot()
    return warm


@pytest.fixture
def talk_profile(_talk_context):
    """A profile that has visited the talk, so that its pages start from the snapshot."""
    return _talk_context.take()


@pytest.fixture(scope="session")
def open_talk(browser, talk_url, _talk_context):
    """Opens the talk at an address, with nothing stored by the visitor."""

    def opened(address="", **options):
        return Tab(browser, talk_url + address, context=_talk_context.take(), **options)

    return opened


@pytest.fixture
def talk(open_talk):
    """The talk, as a visitor finds it."""
    with open_talk() as tab:
        yield tab
        assert (tab.take_errors(), tab.warnings) == ([], [])


@pytest.fixture(scope="module")
def _shared_talk(open_talk):
    with open_talk() as tab:
        yield tab


@pytest.fixture
def experiments(_shared_talk):
    """The talk, shared by the tests of a module that only call `microtick.run`."""
    yield _shared_talk
    assert _shared_talk.take_errors() == []


@pytest.fixture
def app(tmp_path):
    """The starter app, in a folder whose name has a space and an accent."""
    folder = tmp_path / "mon café"
    new_app.create(folder)
    # Most tests replace main.py, and prerendering takes seconds.
    settings = folder / "pyproject.toml"
    settings.write_text(settings.read_text("utf-8").replace("prerender = true", ""), "utf-8")
    return folder
