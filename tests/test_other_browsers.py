"""The talk from one file, and an app also from a server, in Firefox and in WebKit."""

import other_browsers
import pytest
from commands import write
from microtick.build import apps
from microtick.build.output.export import export
from microtick.serve.server import in_background
from support import ROOT, STORED_KEYS

APP = """
import js
from microtick import Resource, Signal, html, mount, workers

def square(n):
    return n * n

assert __import__("fractions").Fraction(1, 2) == 0.5  # of an archive that the page starts without

async def read(file):
    sync = js.FileReaderSync.new()
    texts = [await file.text(), sync.readAsText(file.slice(1), "utf-8"), file.name]
    return [*texts, len((await file.arrayBuffer()).to_bytes()), sync.readAsDataURL(file)[-4:]]

async def read_all(file, nested):
    return [*await read(file), await nested.files.item(0).text(), await nested.more.get("b").text()]

def file_of(text):
    return js.File.new(js.Array.of(text), "a.txt")

chosen, nested = js.DataTransfer.new(), js.Object.new()
chosen.items.add(file_of("listed"))
nested.files, nested.more, nested.itself = chosen.files, js.Map.new().set("b", file_of("b")), nested
contents = Resource(lambda: workers.run(read_all, file_of("aé"), nested))
n = Signal(6)
answer = Resource(lambda value: workers.run(square, value), n)
mount("#app", html(t"<button onclick={(lambda: n.set(7))}>{answer}</button>{answer.error}<p>{(lambda: str(contents.value))}</p>"))
"""
TEXT = "document.querySelector({!r})?.textContent"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def other(request):
    with getattr(other_browsers, request.param)() as browser:
        yield browser


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    write(folder, {"pyproject.toml": "tool.microtick.prerender = true"})
    write(folder, {"main.py": APP, "index.html": '<!doctype html><div id="app"></div>'})
    site = apps.build(folder)
    export(site, app_file := tmp_path_factory.mktemp("file") / "app.html")
    with in_background(site.all_files(), {}) as server:
        yield {"file": app_file.as_uri(), "folder": server.url}


def test_the_headline_the_loops_the_lab_and_the_deck(other, talk_file):
    other.open(f"{talk_file.as_uri()}?minutes=10#present")
    other.press("PageDown")
    other.wait_for("location.hash === '#present/headline/race'")
    race = other.run("headline", updates=10_000)
    assert [race[mode]["writes"] for mode in ("blocking", "batched")] == [30_000, 3]
    for _ in range(1 + 4):  # a picture has four moments
        other.press("PageDown")
    other.wait_for(TEXT.format(".step.current .story") + ".includes('The screen shows 3')")
    other.press("End")
    other.wait_for("location.hash === '#present/choosing/thanks'")

    loops = other.run("loops", kind=["busy", "timer", "promise"], ms=300)["loops"]
    assert {kind for kind, run in loops.items() if run["frames_during"]} == {"timer"}
    lab = other.run("lab", code="print(6 * 7)", javascript="console.log(7 * 8)")
    assert (lab["error"], lab["output"], lab["javascript"]["output"]) == (None, ["42"], ["56"])


@pytest.mark.parametrize("form", ["file", "folder"])
def test_an_app_with_a_worker(other, addresses, form):
    other.open(addresses[form])
    other.wait_for(TEXT.format("button") + " === '36'")
    other.wait_for(TEXT.format("p") + """ === "['aé', 'é', 'a.txt', 3, 'YcOp', 'listed', 'b']" """)
    other.click("button")
    other.wait_for(TEXT.format("button") + " === '49'")
    if form == "folder":
        assert not other.evaluate("microtickHost.restored")
        other.wait_for(f"({STORED_KEYS})().then((keys) => keys.join().includes('snapshot'))")
        other.open(addresses[form])
        assert other.evaluate("microtickHost.restored")


@pytest.fixture(scope="module", params=["dashboard", "explorer", "race"])
def example(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("example") / f"{request.param}.html"
    export(apps.build(ROOT / "examples" / request.param), file)
    return file


def test_every_example_starts_from_one_file(other, example):
    other.open(example.as_uri())
    other.wait_for("document.querySelectorAll('button').length")
    if example.stem == "explorer":  # whose Blobs and Files travel to a worker and back
        other.wait_for(TEXT.format("#summary") + " === '40 of 40 rows'")
        other.evaluate("""(() => {
            const chosen = new DataTransfer();
            chosen.items.add(new File(["a,b\\n1,é"], "own.csv"));
            file.files = chosen.files;
            file.dispatchEvent(new Event("change", { bubbles: true }));
        })()""")
        other.wait_for(TEXT.format("tbody td:last-child") + " === 'é'")
