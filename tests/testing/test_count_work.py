"""count_work in a browser. test_count_verdicts.py has its rules, on fixed results."""

import json
import re

import pytest
from commands import run_pytest, write
from microtick.serve.server import in_background
from microtick.testing import count_work
from microtick.testing.browser.chromium import executable
from microtick_bench.regression import benchmark, pages
from support import ROOT

PAGE = "<!doctype html><button id=go>go</button><p id=out></p><script src=app.js></script>"


def click(page):
    page.click("#go")


def counted(page, script, action=click, files=(), **options):
    site = {"index.html": PAGE.encode(), "app.js": script.encode(), **dict(files)}
    with in_background(site) as server:
        return count_work(page, f"{server.url}#/", action, **options)


def failure(check, **bounds):
    with pytest.raises(AssertionError) as caught:
        check(**bounds)
    return str(caught.value)


def calls(work):
    return {row[0]: row[-1] for row in work._figures["functions"]["js_steps"]}


def test_all_of_the_pages_steps_count_and_no_others(page):
    script = """// 🙂 takes two of the browser's characters
        let clicks = 0;
        const compiled = new Function("return function template() {}")();
        function third() {}
        function answered() {}
        function prepare() {}
        go.onclick = function clicked() {
          debugger;
          compiled();
          if (++clicks % 3 === 0) setTimeout(third, 100);
          fetch("app.js").then(answered);
        };"""

    def action(page):
        page.get_by_role("button", name="go").click()
        page.evaluate("for (let i = 0; i < 1000; i++) (function testCode() {})()")

    work = counted(page, script, action, setup=lambda page: page.evaluate("prepare()"))
    assert calls(work) == {"clicked": 1, "template": 1, "answered": 1, "third": 0.33}
    assert (work.js_steps, work.python_steps, work.layouts, work.varied) == (3.33, None, 0, [])
    assert "0.33  third at app.js:4 ran 0.33 times" in failure(work.expect, js_steps=3)
    assert "runs no microtick app" in failure(work.expect, python_steps=1000)


def test_a_small_function_that_v8_would_inline_is_counted(page):
    script = """function leaf(n) { return n + 1 }
        go.onclick = () => { for (let i = 0; i < 300_000; i++) if (i >= 299_000) window.n = leaf(i) }"""
    work = counted(page, script)
    assert (calls(work)["leaf"], work.varied) == (1000, [])


def test_forced_layouts_and_leaks_are_counted_and_storage_is_put_back(page):
    script = """const kept = [];
        const worker = new Worker("worker.js");
        go.onclick = function resize() {
          for (let i = 0; i < 3; i++) {
            out.style.width = `${Math.round(out.offsetWidth / 2) + 100 + i}px`;
          }
          out.offsetTop;
          kept.push(document.createElement("p"));
          document.createElement("div").onclick = () => {};
          addEventListener("resize", () => {});
          if (kept.length === 5) worker.postMessage("is never answered");
          localStorage.clicks = Number(localStorage.clicks ?? 0) + 1;
          out.style.width = "";
        };"""
    work = counted(page, script, files={"worker.js": b""})
    assert (work.layouts, work.leaked_nodes, work.leaked_listeners) == (4, 1, 1)
    assert (
        "Forced layouts:\n"
        "          2  resize at app.js:5 forced a layout 2 times\n"
        "          1  resize at app.js:7 forced a layout once\n"
    ) in failure(work.expect, layouts=1)
    assert "1  a resize listener on the window at app.js:10" in failure(
        work.expect, leaked_listeners=0
    )
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(("kept", "leaked"), [("", 0), ("kept.push(new Image())", 1)])
def test_a_frame_that_is_removed_is_no_leak(page, kept, leaked):
    script = f"""const kept = [];
        go.onclick = () => {{
          out.innerHTML = '<iframe srcdoc="<script>onclick = () => 1</script>"></iframe>';
          {kept}
        }};"""
    work = counted(page, script)
    assert (work.leaked_nodes, work.leaked_listeners) == (leaked, 0)


def test_a_cached_script_and_a_reload_lose_no_block_and_make_no_leak(page):
    script = (
        """const api = {};
        api.total = function () { for (let i = 0; i < 500; i++) window.n = i };
        api.total();
        go.onclick = () => api.total();"""
        + "// long enough for the browser to keep its code\n" * 99
    )
    site = {"index.html": PAGE.encode(), "app.js": script.encode()}
    with in_background(site, {"Cache-Control": "max-age=1000"}) as server:
        for _ in range(3):
            page.goto(server.url)
        work = count_work(page, server.url, click, setup=lambda page: page.reload())
    assert (work.js_steps, work.varied, work.leaked_nodes) == (502, [], None)
    assert "total at app.js:2 ran once" in failure(work.expect, js_steps=1)
    assert "each repetition loads a new document" in failure(work.expect, leaked_nodes=0)


def test_what_depends_on_chance_or_the_clock_has_a_range_and_no_false_alarm(page):
    script = """function gamble() { for (let i = Math.random() * 1000; i > 0; i--) window.n = i }
        function slice() { for (const end = performance.now() + 8; performance.now() < end; ); }
        function steady() { for (let i = 0; i < COUNT; i++) window.n = i }
        go.onclick = () => {
          gamble(); slice(); steady();
          const end = performance.now() + 100;
          requestAnimationFrame(function tick(time) {
            out.textContent = time;
            if (time < end) requestAnimationFrame(tick);
          });
        };"""
    first, again, more = (counted(page, script.replace("COUNT", n)) for n in ("100", "100", "101"))
    assert {text.split()[0] for text in first.varied} - {"tick"} == {"gamble", "slice"}
    assert first.ranges["js_steps"][0] < first.js_steps <= first.ranges["js_steps"][1]
    again.expect_no_more(than=first)
    first.expect_no_more(than=again)
    assert "+1  steady at app.js:3 ran once, as before" in failure(more.expect_no_more, than=first)
    assert page.evaluate("Math.random() !== Math.random() && Math.random() < 1")


@pytest.mark.parametrize("script", ["go.onclick = () => null.sort()", "null.sort()"])
def test_an_error_fails_it_even_in_the_load(page, script):
    with pytest.raises(AssertionError, match=r"(?s)uncaught error.*reading 'sort'"):
        counted(page, script)


def test_misuse_is_named(page, twin, plain_url):
    with pytest.raises(TypeError, match="needs its URL, not <function click"):
        count_work(page, click, click)
    page.route("**/absent.html", lambda route: route.fulfill(status=404, body="Gone"), times=1)
    with pytest.raises(RuntimeError, match=r"cannot open .*/absent\.html: the answer was 404"):
        count_work(page, f"{plain_url}absent.html", click)
    with pytest.raises(ValueError, match="acts on another page"):
        count_work(page, plain_url, lambda _: click(twin))


def test_python_is_counted_and_its_forced_layout_and_leaked_listener_have_their_lines(browser):
    edit = pages.MICROTICK["a forced layout"]
    leak = '    __import__("microtick").listen("window", "resize", print)\n'
    leak += '    document.body.appendChild(document.createElement("iframe")).remove()\n'
    site = pages.microtick_page(edit._replace(new=edit.new + leak))
    with in_background(site) as server, browser.new_page() as page:
        work = count_work(page, server.url, lambda page: page.click("#sort"))
    assert (work.layouts, work.leaked_nodes, work.varied) == (2, 0, [])
    text = failure(work.expect, python_steps=0)
    assert "sort at main.py:16 forced a layout once" in text
    assert "1  a resize listener on the window at main.py:17" in text
    assert re.search(
        r"Python steps by function, in your code:\n +400  .*main.py:\d+ ran 400 times", text
    )


def test_two_versions_of_a_real_library(browser):
    text = benchmark.tabulator(browser)
    assert "layouts was 45, and 3 on 4.9.3" in text
    assert "getHeight at src/js/core/cell/Cell.js:263 forced a layout 40 times" in text


def test_the_guides_example_names_an_extra_render_against_a_baseline(
    browser, tmp_path, monkeypatch
):
    guide = (ROOT / "docs" / "testing.md").read_text("utf-8")
    source, conftest = re.findall(r"```python\n(.*?)```", guide, re.S)[:2]
    write(tmp_path, {"test_it.py": source, "conftest.py": conftest})
    monkeypatch.setenv("CHROMIUM", executable(browser.browser_type))

    def run(files, *options):
        with in_background(files) as server:
            monkeypatch.setenv("APP_URL", f"{server.url}?rows=50")
            return run_pytest(tmp_path, *options)

    assert "1 passed" in run(pages.react_page(), "--microtick-json=main.json")
    saved = (tmp_path / "main.json").read_text()
    assert re.search(r'\n +\["Row", "table.jsx", 12, false, \d+, 50, 50, 50, 50\],\n', saved)
    assert json.loads(saved)["format"] == 3
    options = "--microtick-baseline=main.json", "--microtick-report=report.md"
    output = run(pages.react_page(pages.REACT["an extra render"]), *options)
    assert "The run fails" in output, output
    named = "your code:\n +\\+50  Row at table.jsx:12 ran 100 times, and 50 in the baseline"
    assert re.search(named, output) and re.search(named, (tmp_path / "report.md").read_text())
