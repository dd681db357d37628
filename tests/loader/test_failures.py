"""A page that cannot start says why, and is `failed`."""

import gzip

import pytest
from microtick.build import apps
from microtick.build.archives import pack
from microtick.build.runtime.toolchain import BUILD
from support import CRASH, ROOT, Tab, published, serve


@pytest.fixture(scope="module")
def files(starter):
    return starter.all_files()


def reason(browser, files, prepare=None):
    with (
        serve(files) as server,
        Tab(browser, server.url, state="failed", prepare=prepare) as tab,
    ):
        return tab.page.inner_text("body")


@pytest.mark.parametrize(
    "name",
    ["boot.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "app.zip"],
)
def test_a_missing_file(browser, files, name):
    rest = {path: data for path, data in files.items() if path != published(files, name)}
    assert f"{name} is missing" in reason(browser, rest)


@pytest.mark.parametrize(
    ("pattern", "name"),
    [("*.js", "boot.js"), ("pyodide.asm.js", "pyodide.asm.js")],
)
def test_a_wrong_mime_type(browser, files, pattern, name):
    def as_text(route):
        path = route.request.url.split("/", 3)[3]
        route.fulfill(body=files[path], content_type="text/plain")

    text = reason(browser, files, lambda page: page.route(f"**/{pattern}", as_text))
    assert name in text
    assert "wrong MIME type" in text


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "python_stdlib.zip", "microtick.zip"])
def test_a_file_that_was_cut_short(browser, files, name):
    path = published(files, name)
    assert name in reason(browser, files | {path: files[path][:50_000]})


def test_a_python_error_shows_the_users_frames_and_no_others(browser):
    # A prerendered view would take the place of the page's status element.
    files = apps.build(BUILD / "starter", prerendering=False).all_files()
    app = pack({"main.py": b"import js\nimport broken\n", "broken.py": b"<b>(\n"})
    text = reason(browser, files | {published(files, "app.zip"): gzip.compress(app)})
    assert text.startswith(
        'Traceback (most recent call last):\n  File "/app/main.py", line 2, in <module>\n'
        '    import broken\n  File "/app/broken.py", line 1\n    <b>(\n'
    )
    assert "SyntaxError" in text


@pytest.mark.parametrize(
    ("name", "message"),
    [("pyodide.asm.wasm", "could not be compiled"), ("python_stdlib.zip", "Python did not start")],
)
def test_a_file_that_is_not_what_its_name_says(browser, files, name, message):
    assert message in reason(browser, files | {published(files, name): gzip.compress(b"other")})


def test_the_loader_in_a_page_with_no_config(browser, files):
    page = f'<html><body><script type="module" src="{published(files, "boot.js")}"></script>'
    assert "use `microtick build --embed`" in reason(browser, files | {"index.html": page.encode()})


OLD_BROWSER = "delete Uint8Array.fromBase64"


def test_an_old_browser_is_told_so_by_one_file_in_the_readme_s_words(browser, talk_file):
    def prepare(page):
        page.add_init_script(OLD_BROWSER)

    with Tab(browser, talk_file.as_uri(), state="failed", prepare=prepare) as tab:
        text = tab.page.inner_text("[data-microtick-status]")
    assert text.startswith("This browser is too old")
    assert text.partition("It needs")[2] in (ROOT / "README.md").read_text("utf-8")


def test_an_old_browser_may_try_a_folder_and_is_told_if_that_fails(browser, files):
    script = f"{OLD_BROWSER}; delete window.DecompressionStream"
    text = reason(browser, files, lambda page: page.add_init_script(script))
    assert "This browser is too old" in text
    assert "DecompressionStream" in text


def test_the_page_says_so_when_python_dies(browser, files):
    def old_but_able(page):
        page.add_init_script(OLD_BROWSER)

    with serve(files) as server, Tab(browser, server.url, prepare=old_but_able) as tab:
        tab.python(CRASH)
        tab.page.wait_for_selector("html[data-state=failed]")
        assert "Python has stopped" in tab.page.inner_text("[role=alert]")
