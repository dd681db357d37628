"""The wheel with no build step: in the top-level index.html, in stock Pyodide and in PyScript."""

import hashlib
import json
import re
import sys

import pytest
from commands import serving
from doc_examples import read
from microtick import __version__
from microtick.build.archives import unpack
from microtick.build.runtime import toolchain
from playwright.sync_api import expect
from support import ROOT, Tab, serve

COUNT_WRITES = """() => {
    globalThis.writes = 0;
    globalThis.counter ??= new MutationObserver((records) => { writes += records.length });
    counter.observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
GUIDE = dict(zip(("pyodide", "pyscript"), re.findall(r"(?s)```html\n(.*?)```", read("docs/no-build.md")), strict=True))  # fmt: skip


@pytest.fixture(scope="module")
def demo():
    """The address that `npm run demo` serves."""
    with serving("--port", 0, command=[sys.executable, ROOT / "scripts" / "demo.py"]) as (_, url):
        yield url


@pytest.fixture
def wheel(demo):
    return ROOT / "dist" / f"microtick-{__version__}-py3-none-any.whl"


def test_the_demo_times_both_buttons_with_no_other_server(browser, demo):
    with Tab(browser, demo, state=None) as tab:
        page, took = tab.page, {}
        page.wait_for_selector("button:enabled", timeout=120_000)
        for name, writes in (("blocking", 300_004), ("batched", 7)):
            page.evaluate(COUNT_WRITES)
            page.click(f"#{name}")
            expect(page.locator(f"#{name}-time")).to_contain_text("ms")
            took[name] = int(page.inner_text(f"#{name}-time").split()[0])
            assert page.locator(".count").all_inner_texts() == ["100000"] * 3
            assert page.evaluate("writes") == writes
        assert took["blocking"] > 2 * took["batched"]
        assert all(request.startswith(demo) for request in tab.requests)
        assert tab.take_errors() == []


def test_the_demo_says_what_to_run_when_it_is_opened_as_a_file(browser):
    with browser.new_page() as page:
        page.goto((ROOT / "index.html").as_uri())
        assert "run npm run demo" in page.inner_text("#status")


@pytest.mark.parametrize("kind", GUIDE)
def test_the_guide_s_page_works(browser, wheel, kind):
    modules = ROOT / "node_modules"
    files = {f"pyodide/{f.name}": f.read_bytes() for f in (modules / "pyodide").glob("*.*")}
    files |= {f"pyscript/{f.name}": f.read_bytes() for f in (modules / "@pyscript/core/dist").glob("*.js")}  # fmt: skip
    [micropip] = toolchain.wheels("micropip")
    files |= {f"pyodide/{micropip.name}": micropip.read_bytes(), wheel.name: wheel.read_bytes()}
    lock = json.loads(files["pyodide/pyodide-lock.json"])
    lock["packages"]["micropip"]["sha256"] = hashlib.sha256(micropip.read_bytes()).hexdigest()
    files |= {
        "pyodide/pyodide-lock.json": json.dumps(lock).encode(),
        "index.html": GUIDE[kind].encode(),
    }
    with serve(files) as server, Tab(browser, server.url, state=None) as tab:
        tab.page.click("text=Add", timeout=120_000)
        expect(tab.page.locator("#app")).to_have_text("Add 1")
        assert tab.take_errors() == []


def test_it_holds_all_that_the_command_reads(wheel):
    package = ROOT / "app"
    files = (f for f in package.rglob("*") if f.is_file() and f.suffix != ".pyc")
    needed = {file.relative_to(package).as_posix() for file in files if file.name[0] != "."}
    for name in ("package.json", "package-lock.json"):
        needed.add(f"microtick/build/project/{name}")
    assert needed - unpack(wheel.read_bytes()).keys() == set()
