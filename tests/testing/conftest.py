import pytest
from microtick.serve.server import in_background
from microtick.testing.explaining import trace_file

PAGE = b"""<!doctype html><button id=go>go</button><input id=field><p id=out></p><div id=host></div>
<script>
function spin(ms) { for (const end = performance.now() + ms; performance.now() < end; ); }
function work(n) { let x = 1; for (let i = 0; i < n; i++) x = Math.imul(x, 31) + i; return globalThis.kept = x; }
</script>"""


@pytest.fixture(autouse=True)
def _traces_go_to_a_temporary_folder(monkeypatch, tmp_path_factory):
    monkeypatch.setattr(trace_file, "FOLDER", tmp_path_factory.getbasetemp() / "traces")


@pytest.fixture
def twin(browser, plain_url):
    with browser.new_page() as page:
        page.goto(plain_url)
        yield page


@pytest.fixture(scope="session")
def plain_url():
    with in_background({"index.html": PAGE, "other.html": b"<p>other"}) as server:
        yield server.url


@pytest.fixture(scope="module")
def _plain_tab(browser):
    with browser.new_page() as page:
        yield page


@pytest.fixture
def page(_plain_tab, plain_url):
    """A page with no microtick in it."""
    _plain_tab.goto(plain_url)
    return _plain_tab
