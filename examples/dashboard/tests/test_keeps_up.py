"""The dashboard under 5,000 messages a second. Run `pytest -s` in the app's folder.

It is a benchmark, for a quiet machine. SECONDS=3 shortens it, and SLOWDOWN=2 doubles its bounds.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from microtick.testing import measure

RATE = 5000
SECONDS = float(os.environ.get("SECONDS", 20))
SLOWDOWN = float(os.environ.get("SLOWDOWN", 1))

# After each paint: the age of the trade at the bottom of the log, as the visitor sees it.
WATCH = """(seconds) => new Promise((done) => {
    const log = document.querySelector("#log ol"), ages = [], end = Date.now() + seconds * 1000;
    const { left, bottom } = log.getBoundingClientRect();
    const count = () => +document.querySelector("#log output").textContent.replaceAll(",", "");
    const before = count();
    const observer = new ResizeObserver(() => {
        const row = document.elementFromPoint(left + 20, bottom - 4).closest("[data-time]");
        ages.push(row ? Date.now() - row.dataset.time * 1000 : Infinity);
    });
    (function eachFrame() {
        observer.disconnect();
        if (Date.now() > end) return done({ ages, trades: count() - before });
        observer.observe(log);
        requestAnimationFrame(eachFrame);
    })();
})"""


@pytest.fixture
def app(app_context, tmp_path):
    """As it is published. The plugin's own `app` has the warnings, which slow each read."""
    file, folder = tmp_path / "dashboard.html", Path(__file__).parents[1]
    subprocess.run([sys.executable, "-m", "microtick", "build", folder, "--out", file], check=True)
    page = app_context.new_page()
    page.goto(file.as_uri())
    page.wait_for_selector("html[data-state=ready]", timeout=120_000)
    return page


def memory(page):
    """What is left after a collection: Python's objects, the heaps' megabytes, the DOM's nodes."""
    page.uncheck("header input")
    python = "import gc; gc.collect(); len(gc.get_objects())"
    objects = page.evaluate("(source) => microtickHost.pyodide.runPython(source)", python)
    wasm = page.evaluate("microtickHost.pyodide._module.HEAP8.length")
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")["usedSize"]
    nodes = session.send("Memory.getDOMCounters")["nodes"]
    return {"objects": objects, "MB": round((wasm + heap) / 1e6, 1), "nodes": nodes}


def test_the_page_keeps_up(app):
    app.select_option("header select", str(RATE))
    full = "document.querySelector('#log li[aria-setsize]')?.ariaSetSize === '10000'"
    app.wait_for_function(full, timeout=60_000)
    before = memory(app)

    with measure(app, name="stream") as m:
        app.check("header input")
        app.wait_for_timeout(1000 * SECONDS)
        app.uncheck("header input")
        app.wait_for_timeout(2000)  # for the last throttled values
    app.check("header input")
    app.wait_for_timeout(200)
    seen = app.evaluate(WATCH, SECONDS)  # without the cost of measuring each task
    after = memory(app)

    ages = sorted(seen["ages"])
    print(
        f"\n{seen['trades'] / SECONDS:,.0f} trades and {len(ages) / SECONDS:.0f} frames a second. "
        f"Longest block: {m.longest_block_cpu_ms:.0f} ms of CPU time. Age of the newest trade: "
        f"{ages[len(ages) // 2]:.0f} ms, and {ages[-1]:.0f} at worst. Memory: {before}, {after}."
    )
    assert seen["trades"] >= 0.98 * RATE * SECONDS / SLOWDOWN
    assert m.longest_block_cpu_ms <= 50 * SLOWDOWN
    assert ages[-1] <= 100 * SLOWDOWN
    assert all(after[name] <= 1.05 * before[name] for name in ("objects", "nodes"))
    # On a slow machine messages queue up, and WebAssembly's memory never shrinks again.
    assert after["MB"] <= (1 + 0.05 * SLOWDOWN) * before["MB"]
