"""A download that stops halfway ends in a message, and not in an endless wait."""

import pytest
from microtick.build import apps
from microtick.build.runtime.toolchain import BUILD
from support import serve


@pytest.fixture(scope="module")
def url():
    site = apps.build(BUILD / "starter", prerendering=False)
    embed = {f"embed/{name}": data for name, data in site.files_to_embed().items()}
    with serve(site.all_files() | embed) as server:
        yield server.url


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("", "boot.js"),
        ("", "pyodide.asm.js"),
        ("", "pyodide.asm.wasm"),
        ("embed/", "embed-boot.js"),
    ],
)
def test_a_file_that_stalls_is_named(browser, url, folder, name):
    with browser.new_page() as page:
        page.clock.install()
        page.route(f"**/{name}*", lambda route: None)
        with page.expect_request(f"**/{name}*"):
            page.goto(url + folder, wait_until="commit")
        page.wait_for_selector("#app")
        if name == "pyodide.asm.js":  # so that no other download is cut short
            page.wait_for_selector("text=Starting Python")
        page.clock.run_for(30_000)
        assert page.locator("[data-state=failed]").count() == 0
        for _ in range(10):  # each chunk of another file starts the wait anew
            page.clock.run_for(46_000)
            if page.locator("[data-state=failed]").count():
                break
        assert f"Loading {name} has stalled" in page.inner_text("body")
