"""The wheel, in a stock Pyodide page and as an installed command."""

import subprocess
import sys

import pytest
from microtick.build.archives import unpack
from microtick.build.runtime import toolchain
from microtick.serve.server import in_background
from support import ROOT, Tab

PAGE = """<!doctype html><p id="bound"></p><div id="app"></div>
<script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  try {
    const pyodide = await loadPyodide();
    await pyodide.loadPackage(new URL("MICROPIP", location).href);
    await pyodide.runPythonAsync(await (await fetch("main.py")).text());
    document.documentElement.dataset.state = "ready";
  } catch (error) {
    document.body.textContent = error.message;
    document.documentElement.dataset.state = "failed";
  }
</script>"""
MAIN = '''
import js, micropip
await micropip.install(js.location.href + "WHEEL")

from microtick import Signal, bind, each, html, loop, mount

count, text, order = Signal(0), Signal(""), Signal([])
bind("#bound", count)

async def click():
    loop.set_timeout(lambda: order.update(lambda seen: [*seen, "timer"]))
    await loop.Promise.resolve()
    count.value += 1
    order.value += ["promise"]

mount("#app", lambda: html(t"""<button onclick={(lambda: loop.spawn(click()))}>{text}</button>
    <input bind:value={text}><ul>{each(order, lambda item: html(t"<li>{item}</li>"))}</ul>"""))
None
'''


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    [wheel] = folder.iterdir()
    return wheel


def test_micropip_installs_it_alone_in_a_stock_page(browser, wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    [micropip] = toolchain.wheels("micropip")
    stock = [file for file in (toolchain.node_modules() / "pyodide").iterdir() if file.is_file()]
    files = {file.name: file.read_bytes() for file in (*stock, micropip, wheel)}
    files["index.html"] = PAGE.replace("MICROPIP", micropip.name).encode()
    files["main.py"] = MAIN.replace("WHEEL", wheel.name).encode()
    with in_background(files, {}) as server, Tab(browser, server.url) as tab:
        tab.page.fill("input", "<b>typed</b>")
        tab.page.click("button")
        tab.page.wait_for_selector("li:nth-child(2)")
        assert tab.page.inner_text("#bound") == "1"
        assert tab.page.inner_text("button") == "<b>typed</b>"
        assert tab.page.locator("li").all_inner_texts() == ["promise", "timer"]
        assert all(request.startswith(server.url) for request in tab.requests)
        assert tab.take_errors() == []


def test_it_holds_all_that_the_command_reads(wheel):
    package = ROOT / "app"
    files = (f for f in package.rglob("*") if f.is_file() and f.suffix != ".pyc")
    needed = {file.relative_to(package).as_posix() for file in files if file.name[0] != "."}
    for name in ("package.json", "package-lock.json"):
        needed.add(f"microtick/build/project/{name}")
    assert needed - unpack(wheel.read_bytes()).keys() == set()
