"""The same cases on a page, in a module worker and under Node, with and without stack switching."""

import json
import subprocess

import pytest
from microtick.build.runtime import toolchain
from support import Tab, library_site, serve, under_node

MODULES = ["order", "scheduling", "queues"]
NO_SWITCHING = "for (const n of ['Suspending', 'Suspender', 'promising']) delete WebAssembly[n];"

IN_WORKER = """async (modules) => {
    const worker = await microtickHost.startWorker();
    const answer = () => new Promise((done) => { worker.onmessage = ({ data }) => done(data); });
    await answer();
    worker.postMessage({ call: "inside.batch.in_worker", argument: JSON.stringify(modules) });
    return answer();
}"""
IN_NODE = f"""
import js
from inside import batch

async def main():
    print(await batch.run({MODULES}), flush=True)
    js.process.exit(0)  # asyncio's cancelled timeouts would keep Node waiting
"""


@pytest.fixture(scope="module")
def tab_without_switching(browser):
    site = library_site()
    for name in ("microtick-runtime/boot.js", "microtick-runtime/worker.js"):
        site.files[name] = NO_SWITCHING.encode() + site.files[name]
    with serve(site.all_files()) as server, Tab(browser, server.url) as tab:
        yield tab


def in_chromium(tab, place):
    if place == "worker":
        results = tab.page.evaluate(IN_WORKER, MODULES)
    else:
        results = tab.python(f"from inside import batch; await batch.run({MODULES})")
    assert tab.take_errors() == []
    return results


def in_node(folder, switching):
    flags = ["--import", f"data:text/javascript,{NO_SWITCHING}"]
    if switching:
        for flags in ([], ["--experimental-wasm-jspi"]):
            probe = [toolchain.node(), *flags, "-e", "WebAssembly.Suspending.name"]
            if subprocess.run(probe, capture_output=True).returncode == 0:
                break
        else:
            pytest.skip("this Node has no stack switching")
    done = under_node(IN_NODE, folder, *flags)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout


# On a page with stack switching, they are items of pytest's own.
@pytest.mark.parametrize(
    ("place", "switching"),
    [("page", False), ("worker", True), ("worker", False), ("node", True), ("node", False)],
)
def test_every_case(request, tmp_path, place, switching):
    if place == "node":
        results = json.loads(in_node(tmp_path, switching))
    else:
        tab = request.getfixturevalue("tab" if switching else "tab_without_switching")
        results = json.loads(in_chromium(tab, place))
    assert results.pop("stack switching") == switching
    assert {name.partition(".")[0] for name in results} == set(MODULES)
    failures = [f"{name}\n{traceback}" for name, traceback in results.items() if traceback]
    if failures:
        pytest.fail("\n".join(failures), pytrace=False)
