"""CPU time beside the wall clock, a page's load, and what must never pass in silence."""

import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from microtick.serve.server import in_background
from microtick.testing import measure, repeat
from microtick.testing.browser.playwright_calls import call_within
from microtick.testing.browser.warning import MicrotickWarning
from microtick.testing.measuring import trace
from microtick.timing import without_a_loop


def on_click(page, handler):
    page.evaluate(f"() => {{ go.onclick = async () => {{ {handler} }} }}")


def click(page):
    page.click("#go")


def test_playwright_and_the_probe_cost_nothing(page):
    page.evaluate("host.innerHTML = '<p><button>x</button></p>'.repeat(2000)")
    with measure(page):
        page.wait_for_timeout(50)
    with measure(page) as m:
        page.get_by_role("button", name="go").is_visible()
        page.wait_for_timeout(700)
    assert m.cpu_ms < max(block.end - block.start for block in m._record.blocks) / 4
    assert m.total_blocking_ms == 0


def test_blocking_time_is_what_each_block_has_beyond_50_ms(page):
    on_click(page, "work(6e7); setTimeout(work, 100, 3e7)")
    with measure(page) as m:
        click(page)
    blocks = sorted(block.ms for block in m._record.cpu.blocks)
    assert m.cpu_ms == pytest.approx(sum(blocks))
    assert m.longest_block_cpu_ms == blocks[-1] > blocks[-2] > 10 * blocks[-3]
    assert m.total_blocking_ms == pytest.approx(sum(max(0, ms - 50) for ms in blocks[-2:]))


def test_a_block_that_waits_shows_only_by_the_wall_clock(page):
    class Slow(BaseHTTPRequestHandler):
        def do_GET(self):
            time.sleep(0.4)
            self.send_response(204)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Slow) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        on_click(page, f"const r = new XMLHttpRequest(); r.open('GET', '{url}', false); r.send()")
        with measure(page) as m:
            click(page)
    assert m.longest_block_ms >= 400 > 4 * m.longest_block_cpu_ms


def test_a_slowdown_multiplies_cpu_time_and_lengthens_the_wall_clock_by_as_much(page):
    on_click(page, "work(5e6); out.append('a')")
    with measure(page, cpu_slowdown=4) as m:
        click(page)
        page.wait_for_timeout(300)
    record = m._record
    took = (
        sum(task.cpu(record.cpu.origin + 1000 * record.start) for task in record.cpu.tasks) / 1000
    )
    assert m.cpu_ms == pytest.approx(4 * took)
    assert m.ms == pytest.approx(record.ms + 3 * took)
    assert m.longest_block_ms > 0.9 * m.longest_block_cpu_ms


def test_a_stall_on_every_third_click_fails_a_bound_and_is_profiled(page):
    page.evaluate("""() => { let clicks = 0; function stall() { work(5e7) }
        go.onclick = () => { out.append("a"); if (clicks++ % 3 === 0) stall() } }""")
    result = repeat(page, click, samples=6)
    bound = min(sorted(result.samples["longest_block_cpu_ms"])[-2:]) / 2
    assert result.longest_block_cpu_ms < bound < result.first_run["longest_block_cpu_ms"]
    with pytest.raises(
        AssertionError, match=r"(?s)The worst sample: .*The first run: .*%  (work|stall) at"
    ):
        result.expect(longest_block_cpu_ms=bound)


def test_a_trace_without_tasks_gives_no_cpu_time(page, monkeypatch):
    monkeypatch.setattr(trace, "_CATEGORIES", ["devtools.timeline"])
    with measure(page) as m:
        click(page)
    assert m.cpu_ms is None
    with pytest.raises(AssertionError, match=r"cpu_ms could not be observed: .* has no tasks"):
        m.expect(cpu_ms=1000)


def test_playwrights_tracing_is_not_the_pages_time(browser, plain_url):
    with browser.new_context() as context:
        context.tracing.start(snapshots=True)
        page = context.new_page()
        page.goto(plain_url)
        page.evaluate("host.innerHTML = '<p hidden><b>x</b></p>'.repeat(15000)")
        with measure(page) as m:
            click(page)
    record = m._record
    assert m.cpu_ms < sum(task.event.get("tdur", 0) for task in record.cpu.tasks) / 1000 / 5
    assert m.longest_block_ms < max(block.end - block.start for block in record.blocks) / 2


def test_repeat_leaves_its_set_up_out(page):
    def setup(page):
        page.reload()
        on_click(page, "work(1e7); out.append('a')")
        page.evaluate("setTimeout(() => out.append('b'), 20)")

    plain = repeat(page, click, setup=setup, samples=2, name="plain")
    assert (plain.samples["renders"], plain.dom_writes) == ([1, 1], 1)
    with pytest.raises(
        AssertionError, match=r"(?s)^cpu_ms was .*The samples of cpu_ms: .*The action took"
    ):
        plain.expect(cpu_ms=0.1, renders=1)


def test_a_load_is_measured_even_under_a_strict_policy(page):
    files = {
        "index.html": b'<p id=out>a</p><script src="app.js"></script>',
        "app.js": b"""function slowStart() { for (let i = 0, x = 1; i < 3e7; i++) globalThis.x = x *= 3 }
            slowStart(); onload = () => setTimeout(() => out.append("b"), 200)""",
    }
    with in_background(files, {"Content-Security-Policy": "script-src 'self'"}) as server:
        with measure(page, name="load") as m:
            page.goto(server.url)
        assert (m.dom_writes, m.renders, m.ms >= 200) == (1, 1, True)
        with pytest.raises(AssertionError, match=r"slowStart at app\.js:1"):
            m.expect(longest_block_cpu_ms=1)
        page.reload()
    assert "native code" in page.evaluate("Function.prototype.toString.call(setTimeout)")
    assert "microtick" not in page.evaluate(
        "Object.getOwnPropertySymbols(window).map(String).join()"
    )


def test_two_tabs_can_be_measured_at_once_and_an_idle_one_is_warned_of(page, twin):
    on_click(twin, "work(2e7)")
    with pytest.warns(MicrotickWarning, match="did nothing") as warned:
        for _ in range(8):  # on a busy machine, one of our own calls may pass for the page's script
            with measure(page) as idle, measure(twin) as busy:
                click(twin)
            if len(warned):
                break
    assert busy.cpu_ms > 2 * idle.cpu_ms


def test_a_timer_that_could_not_be_waited_for_is_warned_of(page):
    page.evaluate("window.kept = setTimeout.bind(window), 0")
    on_click(page, "kept(spin, 900, 1)")
    with pytest.warns(MicrotickWarning, match="before a timer of 900 ms had fired"), measure(page):
        click(page)


def test_under_someone_else_s_trace_cpu_time_fails_its_bound_and_says_why(browser, page):
    browser.start_tracing()
    try:
        with measure(page) as m:
            click(page)
    finally:
        browser.stop_tracing()
    m.expect(renders=0)
    with pytest.raises(
        AssertionError, match=r"cpu_ms could not be observed: .* one trace at a time"
    ):
        m.expect(cpu_ms=1000)


def test_a_renderer_that_dies_while_the_page_settles_is_named(page, twin):
    crashing = twin.context.new_cdp_session(twin)

    def crash(_):
        with pytest.raises(Exception):  # noqa: B017 - it never answers
            without_a_loop(call_within(200, crashing, "send", "Page.crash", None))

    twin.on("console", crash)
    on_click(twin, "setTimeout(console.log, 300, 'now'); setTimeout(() => {}, 900)")
    with pytest.raises(RuntimeError, match="renderer crashed"), measure(twin, timeout_ms=3000):
        click(twin)
    with measure(page) as m:
        click(page)
    assert m.cpu_ms is not None


def test_a_playwright_without_our_private_names_is_named():
    class Page:
        def evaluate(self): ...

    with pytest.raises(RuntimeError, match=r"private name _sync, and version 1\.\d+\.\d+ lacks it"):
        without_a_loop(call_within(1, Page(), "evaluate"))
