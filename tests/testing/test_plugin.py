"""Runs pytest as an engineer does, in a folder of their own."""

import json
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from commands import run_pytest, write
from microtick.build import apps, new_app
from microtick.build.problems import Problem
from microtick.testing.browser import chromium
from support import TESTS

IN_PAGE = """
import asyncio
import logging
import sys
import warnings

import js
import pytest
from microtick import Effect, Signal, html, mount

shared = Signal(1)


@pytest.mark.parametrize("word", ["a", "é"])
def test_clean(mount_point, word, greeting):
    assert js.document.querySelector("#app").innerHTML == ""
    mount(mount_point, html(t"<b>{greeting} {word}</b>"))
    assert mount_point.textContent == f"hello {word}"


class TestAsync:
    async def test_owned(self):
        await asyncio.sleep(0)
        Effect(lambda: 1 / shared.value)

    async def test_ended(self):
        shared.value = 0

    async def test_skipped(self):
        await asyncio.sleep(0)
        pytest.skip("not today")


def test_rewritten():
    print("said in the page")
    warnings.warn("beside a failure", FutureWarning)
    assert [1, 2] == [1, 3]


def test_uncaught():
    divisor = Signal(1)
    Effect(lambda: 1 / divisor.value)
    divisor.value = 0


async def test_yields():
    yield


def test_hangs():
    print("said before", "hanging", end="")
    logging.warning("logged before hanging")
    while True:
        print("and on", file=sys.stderr)


@pytest.mark.xfail(reason="known")
def test_known():
    assert False


@pytest.mark.xfail(reason="mended", strict=False)
def test_mended():
    pass


@pytest.mark.xfail(reason="mended")
def test_strictly_mended():
    pass


@pytest.fixture
def broken():
    raise KeyError("before")


@pytest.fixture
async def untidy():
    yield
    print("said while tidying")
    raise KeyError("after")


def test_setup(broken):
    pass


def test_teardown(untidy):
    pass


@pytest.mark.owner("Ada", since=2020)
def test_marked():
    pass


def test_left_out():
    assert False
"""
CONFTEST = """import asyncio, pytest
@pytest.fixture
async def greeting():
    await asyncio.sleep(0)
    yield "hello"
"""
HOSTS_CONFTEST = """import playwright
def pytest_collection_modifyitems(items):
    for item in items:
        for mark in item.iter_markers("owner"):
            print(mark.name, mark.args, mark.kwargs)
"""
FAULTY = """import asyncio
from microtick import Signal, html, mount
count = Signal(0)
def divide(): return 1 / count.value
async def later(): raise KeyError("lost")
def add(): count.value += 1
mount("#app", html(t"<button id=a onclick={divide}>a</button><button id=b onclick={add()}>b</button>"))
count.value = 0
"""
ON_HOST = """
import pytest
from microtick.testing import measure

@pytest.fixture
def app_context(app_context):
    app_context.route("**/api/me", lambda route: route.fulfill(body="Ada"))
    app_context.add_init_script("if (location.host) window.me = fetch('/api/me').then((r) => r.text())")
    return app_context

@pytest.fixture
def untidy(app):
    yield
    app.click("#a")

def test_mocked_then_an_error_in_teardown(app, untidy):
    assert app.evaluate("me") == "Ada"

def test_first_load(app_context, app_url):
    page = app_context.new_page()
    with measure(page) as m:
        page.goto(app_url)
    assert page.get_attribute("html", "data-state") == "ready"
    assert m.longest_block_cpu_ms > 20

def test_error(app):
    app.click("#a")

def test_expected(app, app_errors):
    app.evaluate("void microtickHost.pyodide.runPython('asyncio.ensure_future(later()); None')")
    while not app_errors:
        app.wait_for_timeout(50)
    assert "KeyError: 'lost'" in app_errors.pop()
"""


def outcomes(output):
    found = {}
    for name, word in re.findall(r"^\S+\.py::(\S+) ([A-Z]{5,})", output, re.M):
        found[name] = f"{found.get(name, '')} {word}".strip()
    return found


def test_the_starters_tests_pass_beside_xdist_and_pytest_playwright(tmp_path):
    app = tmp_path / "mon café"
    new_app.create(app)
    write(app, {"tests/test_theirs.py": "def test_it(playwright, app):\n    assert app.title()"})
    output = run_pytest(app, "-n", "2", "--microtick-json", "out/results.json")
    assert "3 passed" in output, output
    assert "little_work\n  add one:\n    js_steps " in output
    written = json.loads((app / "out" / "results.json").read_bytes())
    sample = json.loads((TESTS / "formats" / "results-3.json").read_bytes())
    assert (written["format"], written.keys()) == (sample["format"], sample.keys())
    assert [result.keys() for result in written["results"]] == [sample["results"][1].keys()]
    assert not [name for name in apps.build(app).files if "test" in name]


def test_browser_tests_are_items_of_the_hosts_pytest(tmp_path):
    files = {
        "browser_test_it.py": IN_PAGE.replace("\n", "\r\n").encode("utf-16"),
        "browser_conftest.py": CONFTEST,
        "conftest.py": HOSTS_CONFTEST,
        "pyproject.toml": "[tool.pytest]\nmicrotick_timeout = 5",
        "browser_test_broken.py": "import microtick\ndef test_(:",
        "browser_test_loud.py": "import microtick\nprint('said on', 'import')\n1 / 0",
    }
    write(tmp_path, files)
    options = ["--continue-on-collection-errors", "-k", "not left_out"]
    options += ["-o", "xfail_strict=true", "-rs"]
    output = run_pytest(tmp_path, "-v", *options)
    assert outcomes(output) == {
        "test_clean[a]": "PASSED",
        "test_clean[\\xe9]": "PASSED",
        "TestAsync::test_owned": "PASSED",
        "TestAsync::test_ended": "PASSED",
        "TestAsync::test_skipped": "SKIPPED",
        "test_rewritten": "FAILED",
        "test_uncaught": "FAILED",
        "test_yields": "FAILED",
        "test_hangs": "FAILED",
        "test_known": "XFAIL",
        "test_mended": "XPASS",
        "test_strictly_mended": "FAILED",
        "test_marked": "PASSED",
        "test_setup": "ERROR",
        "test_teardown": "PASSED ERROR",
    }, output
    for expected in (
        "At index 1 diff: 2 != 3",
        "said in the page",
        "ZeroDivisionError",
        "did not end in 5 s",
        "said before hanging",
        "root: logged before hanging",
        "[Later output is left out.]",
        "SyntaxError",
        "owner ('Ada',) {'since': 2020}",
        "said on import",
        "FutureWarning: beside a failure",
        "[XPASS(strict)] mended",
        "browser_test_it.py:31: not today",
    ):
        assert expected in output
    assert re.search(r"Captured stdout teardown -+\nsaid while tidying", output)


def test_every_file_gets_its_folders_fixtures_and_reports_to_the_host(tmp_path):
    test = """import microtick, warnings
def test_it(greeting):
    print(greeting)
    warnings.warn("old", FutureWarning)"""
    names = ["a/browser_test_one.py", "a/browser_test_two.py", "b/browser_test_one.py"]
    files = {f"tests/{name}": test for name in names}
    write(tmp_path, files | {"tests/browser_conftest.py": CONFTEST})
    output = run_pytest(tmp_path, "-s")
    assert "3 passed" in output, output
    assert "browser_test_two.py hello\n." in output
    assert "browser_test_two.py:4: FutureWarning: old" in output


def test_errors_fail_a_test_and_warnings_reach_the_summary(app):
    write(app, {"main.py": FAULTY, "test_it.py": ON_HOST})
    output = run_pytest(app, "-v", "--browser", "firefox", "test_it.py")
    assert outcomes(output) == {
        "test_error": "FAILED",
        "test_expected": "PASSED",
        "test_first_load": "PASSED",
        "test_mocked_then_an_error_in_teardown": "PASSED ERROR",
    }, output
    assert "--browser firefox does not apply to the fixture `app`" in output
    assert 'File "/app/main.py", line 4, in divide' in output
    assert "main.py:7: MicrotickWarning: onclick={add()} calls the function now" in output


@pytest.mark.parametrize(("asked", "program"), [("", sys.executable), ("1", "apt-get")])
def test_apt_get_runs_only_when_asked(monkeypatch, asked, program):
    ran = []
    monkeypatch.setenv("MICROTICK_APT", asked)
    monkeypatch.setattr(chromium, "_find", lambda _: None)
    monkeypatch.setattr(chromium.os, "geteuid", lambda: 0)
    monkeypatch.setattr(chromium.shutil, "which", lambda name: name)
    monkeypatch.setattr(chromium.subprocess, "run", lambda command, **_: ran.append(command[0]))
    with pytest.raises(Problem, match="Install one"):
        chromium.executable(None)
    assert set(ran) == {program}


def test_two_workers_install_chromium_once(monkeypatch):
    installed = []
    monkeypatch.setattr(chromium, "_find", lambda _: installed and "/chromium")
    monkeypatch.setattr(chromium, "_install", lambda: (time.sleep(0.2), installed.append(1)))
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(chromium.executable, [None, None])) == ["/chromium"] * 2
    assert installed == [1]


def test_a_run_that_does_not_use_it_imports_none_of_it(tmp_path):
    test = (
        "import sys\ndef test_it():\n    assert not {'microtick', 'playwright'} & set(sys.modules)"
    )
    write(tmp_path, {"test_it.py": test})
    assert "1 passed" in run_pytest(tmp_path, "-p", "no:playwright")
    write(tmp_path, {"browser_test_theirs.py": "raise SystemExit"})
    assert "1 passed" in run_pytest(tmp_path, "-p", "no:playwright")


@pytest.mark.parametrize(
    ("main", "why"), [(None, "found no main.py"), ("1 / 0", "ZeroDivisionError")]
)
def test_an_app_that_cannot_start_says_why(tmp_path, main, why):
    write(tmp_path, {"test_it.py": "def test_it(app): ...", "index.html": "<p>"})
    write(tmp_path, {"main.py": main} if main else {})
    assert why in run_pytest(tmp_path)
