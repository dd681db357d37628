"""A page starts without the modules that its app does not name, and can import them at any time."""

import pytest
from commands import write
from microtick.build import apps
from microtick.build.output.export import export
from support import Tab, published, serve

POLICY = "default-src 'self' 'wasm-unsafe-eval'"
PAGE = f'<!doctype html><meta http-equiv=Content-Security-Policy content="{POLICY}"><p id="app">'
DYNAMIC = """half = __import__("fractions").Fraction(1, 2)
import microtick
saved = getattr(microtick, "sto" + "red")
def third(): return str(__import__("statistics").mean([1, 5]))
async def in_a_worker(): return await microtick.workers.run(third)
microtick.mount("#app", microtick.html(t"{half}"))
"""


def asked_for(tab):
    return sorted(url.rpartition("/")[2] for url in tab.requests if "_rest" in url)


def test_the_starter_is_ready_without_them_and_then_fetches_each_once(browser, starter):
    held = []

    def hold(page):
        page.route("**/*_rest.zip.bin", lambda route: held.append(route))

    with serve(starter.all_files()) as server, Tab(browser, server.url, prepare=hold) as tab:
        while len(held) < 2:
            tab.page.wait_for_timeout(20)
        for route in held:
            route.continue_()
        tab.wait_until_stored(*starter.config["deferred"].values())
        for _ in range(2):
            # The library itself needs nothing from the rest of the standard library.
            assert tab.python("from datetime import date; date.strptime('2020', '%Y').year") == 2020
            assert not tab.python("from microtick import *; import os; os.path.exists('/lib/python_stdlib_rest.zip')")  # fmt: skip
            assert tab.python("import email.mime.text, sqlite3; email.mime.text.__name__")
            assert asked_for(tab) == ["microtick_rest.zip.bin", "python_stdlib_rest.zip.bin"]
            assert tab.reload_from_snapshot()


def test_no_request_waits_for_the_loader(browser, starter):
    def hold(page):
        page.route("**/boot.js", lambda route: None)

    with serve(starter.all_files()) as server, browser.new_context() as context:
        hold(page := context.new_page())
        with (
            page.expect_request("**/pyodide.asm.wasm.bin"),
            page.expect_request("**/python_stdlib.zip.bin"),
            page.expect_request("**/microtick.zip.bin"),
            page.expect_request("**/app.zip.bin"),
        ):
            page.goto(server.url, wait_until="commit")


def test_a_dynamic_import_works_in_the_first_line_in_a_worker_and_from_one_file(browser, app):
    write(app, {"main.py": DYNAMIC, "index.html": PAGE})
    site = apps.build(app)
    assert len(site.config["deferred"]) == 2
    export(site, app.parent / "one.html")
    with serve(site.all_files()) as server:
        for url in (server.url, (app.parent / "one.html").as_uri()):
            with Tab(browser, url) as tab:
                assert tab.page.inner_text("#app") == "1/2"
                assert tab.python("await in_a_worker()") == "3"


def test_a_missing_archive_fails_only_the_import_that_needs_it(browser, starter):
    files = starter.all_files()
    data = files.pop(path := published(files, "python_stdlib_rest.zip"))
    with serve(files) as server, Tab(browser, server.url) as tab:
        with pytest.raises(
            Exception, match=r"fractions is in python_stdlib_rest\.zip, which .*404"
        ):
            tab.python("import fractions")
        with pytest.raises(Exception, match="No module named 'nothing'"):
            tab.python("import nothing")
        files[path] = data
        assert tab.python("import fractions; str(fractions.Fraction(2, 4))") == "1/2"


@pytest.mark.parametrize(
    ("line", "is_deferred"),
    [
        ("import os, json, csv\nfrom datetime import date", True),
        ("import json, fractions", False),
        ("def f():\n    from email.mime import (\n  text)", False),
        ("from logging import handlers", False),
    ],
)
def test_an_app_that_names_such_a_module_waits_for_it(app, line, is_deferred):
    write(app, {"other.py": line})
    assert ("stdlibRest" in apps.build(app).config["deferred"]) == is_deferred
