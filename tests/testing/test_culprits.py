"""A failure names what took the time."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest
from microtick.serve.server import in_background
from microtick.testing import measure
from microtick.testing.explaining.source_maps import Script
from support import ROOT, show

SOURCE = """import { rank } from "./ranking.js";
function onSearch() {
  document.querySelector("p").textContent = rank(4e7) + rank(1);
}
document.querySelector("button").addEventListener("click", onSearch);
"""
RANKING = """// The planted block.

export function rank(count) {
  let score = 1;
  for (let i = 0; i < count; i++) score = Math.imul(score, 31) + i;
  return score;
}
"""


def failure(page, button):
    with measure(page) as m:
        page.click(button)
    with pytest.raises(AssertionError) as caught:
        m.expect(longest_block_cpu_ms=1)
    return str(caught.value)


@pytest.mark.parametrize("kind", ["linked", "inline"])
def test_a_minified_function_is_named_through_its_source_map(page, tmp_path, kind):
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "search.js").write_text(SOURCE)
    (tmp_path / "src" / "ranking.js").write_text(RANKING)
    command = [ROOT / "node_modules" / ".bin" / "esbuild", "src/search.js", "--outdir=out"]
    command += ["--bundle", "--minify", f"--sourcemap={kind}"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    files = {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()}
    files["index.html"] = b'<button>go</button><p></p><script src="search.js"></script>'
    with in_background(files) as server:
        page.goto(server.url)
        text = failure(page, "button")
    assert re.search(
        r"CPU time:\n +\d+%  rank at src/ranking.js:3, called by onSearch at src/search.js:2\n",
        text,
    )
    events = json.loads(Path(text.rpartition("panel: ")[2]).read_bytes())["traceEvents"]
    names = {event["name"] for event in events}
    assert {"RunTask", "Layout", "Profile", "ProfileChunk"} <= names
    [frame] = events[0]["args"]["data"]["frames"]  # the panel refuses a trace without it
    assert (frame["url"], bool(frame["frame"])) == (server.url, True)


def test_style_and_layout_have_their_share(page):
    page.evaluate("""() => { host.innerHTML = "<p>some words</p>".repeat(3000);
        go.onclick = () => { for (let i = 0; i < 5; i++) { host.style.width = `${50 + i}px`; host.offsetTop } } }""")
    assert re.search(r"of CPU time:\n +[4-9]\d%  layout\n", failure(page, "#go"))


def located(source_map, line=0, column=0):
    address = f"data:application/json,{quote(json.dumps({'version': 3} | source_map))}"
    site = Script("http://host/js/app.js", "f();f()\nf()", address).site("f", line, column)
    return site.file, site.line


@pytest.mark.parametrize(
    ("root", "file"),
    [
        ("src", "js/src/a.js"),
        ("/src/", "src/a.js"),
        ("", "js/a.js"),
        (None, "js/a.js"),
        ("webpack://app/./src", "src/a.js"),
    ],
)
def test_a_source_is_joined_to_its_root_and_to_the_maps_address(root, file):
    assert located({"sourceRoot": root, "sources": ["a.js"], "mappings": "AAEA"}) == (file, 3)


def test_code_without_a_source_is_placed_in_the_bundle():
    source_map = {"sources": [None, "b.js"], "mappings": "AAAA,ICCA;A"}
    places = [located(source_map, *at) for at in ((0, 0), (0, 4), (1, 0))]
    assert places == [("js/app.js", 1), ("js/b.js", 2), ("js/app.js", 2)]


def test_an_index_map_shifts_each_section():
    def section(line, column, name):
        fields = {"version": 3, "sources": [name], "mappings": "AAAA;AACA"}
        return {"offset": {"line": line, "column": column}, "map": fields}

    first = section(0, 0, "a.js")
    first["map"]["mappings"] = "AAAA"
    index = {"sections": [first, section(0, 4, "b.js")]}
    places = [located(index, *at) for at in ((0, 3), (0, 4), (1, 0))]
    assert places == [("js/a.js", 1), ("js/b.js", 1), ("js/b.js", 2)]


def test_sampling_python_disturbs_no_render(tab):
    setup = "rows = Signal([]); row = lambda n: html(t'<p title={n}>{(lambda: n.value)}</p>')"
    show(tab, setup, "{each(rows, row)}")
    with measure(tab.page) as m:
        tab.python("rows.value = range(3000)")
    assert (m.dom_writes, tab.take_errors()) == (3000, [])


def test_python_s_handler_effect_and_hole_are_named(tab):
    source = """
        def crunch():
            return sum([n * n for n in range(400_000)])
        def save():
            crunch()
            count.value += 1
        def remember():
            return count.value and crunch() and None
        """.replace("\n        ", "\n")
    setup = f"""
        count = Signal(0)
        exec(compile({source!r}, '/app/slow.py', 'exec'))
        effect = Effect(remember)"""
    show(tab, setup, "<button id=go onclick={save}>go</button>{(lambda: count.value and crunch())}")
    text = failure(tab.page, "#go")
    tab.python("effect.dispose()")
    assert "the handler save at slow.py:4, mostly in crunch at slow.py:3" in text
    assert re.search(r"%  the effect .*remember", text)
    assert re.search(r"%  the hole {\(?lambda: count.value and crunch", text)
