import pytest
from microtick.cli import site
from microtick.cli.browser import chromium
from microtick.cli.server import in_background
from support import Tab, library_site


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def library_url():
    with in_background(library_site().all_files()) as server:
        yield server.url


@pytest.fixture(scope="session")
def talk_url():
    with in_background(site.talk().all_files()) as server:
        yield server.url


@pytest.fixture(scope="module")
def _library_tab(browser, library_url):
    with Tab(browser, library_url) as tab:
        yield tab


@pytest.fixture
def tab(_library_tab):
    """An empty page with the library loaded. An error that a test does not take fails it."""
    yield _library_tab
    _library_tab.python("from inside import harness; harness.clean_up()")
    assert _library_tab.take_errors() == []


@pytest.fixture(scope="module")
def _talk_tab(browser, talk_url):
    with Tab(browser, talk_url) as tab:
        yield tab


@pytest.fixture
def talk(_talk_tab):
    """The talk, shared by the tests of a module."""
    yield _talk_tab
    assert _talk_tab.take_errors() == []
