"""A page that cannot start says why, and is `failed`."""

import pytest
from microtick.build import apps
from microtick.build.archives import pack
from microtick.build.packages import BUILD
from microtick.serve.server import in_background
from support import Tab


@pytest.fixture(scope="module")
def files():
    return apps.build(BUILD / "starter").all_files()


def reason(browser, files, prepare=None):
    with (
        in_background(files, {}) as server,
        Tab(browser, server.url, state="failed", prepare=prepare) as tab,
    ):
        return tab.page.inner_text("body")


@pytest.mark.parametrize(
    "name",
    ["boot.js", "pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "app.zip"],
)
def test_a_missing_file(browser, files, name):
    rest = {path: data for path, data in files.items() if path != f"_microtick/{name}"}
    assert f"{name} is missing" in reason(browser, rest)


@pytest.mark.parametrize(
    ("pattern", "name"),
    [("*.js", "boot.js"), ("pyodide.asm.js", "pyodide.asm.js"), ("*.wasm", "pyodide.asm.wasm")],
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
    path = f"_microtick/{name}"
    assert name in reason(browser, files | {path: files[path][:50_000]})


def test_a_python_error_shows_the_users_frames_and_no_others(browser, files):
    app = pack({"main.py": b"import js\nimport broken\n", "broken.py": b"<b>(\n"})
    text = reason(browser, files | {"_microtick/app.zip": app})
    assert text.startswith(
        'Traceback (most recent call last):\n  File "/app/main.py", line 2, in <module>\n'
        '    import broken\n  File "/app/broken.py", line 1\n    <b>(\n'
    )
    assert "SyntaxError" in text
