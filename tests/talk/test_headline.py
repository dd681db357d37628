import re

import pytest
from microtick_talk.measuring.numbers import whole_number
from playwright.sync_api import expect
from stage import visit

WATCH = """() => {
  globalThis.observer?.disconnect();
  globalThis.written = [];
  globalThis.observer = new MutationObserver((records) => {
    for (const { addedNodes } of records) written.push(addedNodes[0].data);
  });
  for (const p of document.querySelectorAll("[id^=paragraph-]")) {
    observer.observe(p, { childList: true });
  }
}"""


def run_button(page, mode, updates):
    page.fill("#updates", str(updates))
    page.click(f"#run-{mode}")
    result = page.wait_for_selector(f"#result-{mode}[data-ms]", timeout=60_000)
    return float(result.get_attribute("data-ms")), int(result.get_attribute("data-writes"))


@pytest.mark.parametrize("language", ["", "js-"])
def test_blocking_writes_3n_times_and_batched_3(talk, language):
    visit(talk.page, "headline/javascript")
    counting = [str(i) for i in range(1, 2001) for _ in range(3)]
    for mode, expected in (("blocking", counting), ("batched", ["2000"] * 3)):
        talk.page.evaluate(WATCH)
        _, writes = run_button(talk.page, language + mode, "2,000")
        assert talk.page.evaluate("written") == ["0"] * 3 + expected  # the reset, then the run
        assert writes == len(expected)


@pytest.mark.parametrize("prop", ["textContent", "innerHTML"])
def test_batched_is_far_faster(experiments, prop):
    result = experiments.run("headline", updates=50_000, prop=prop)
    blocking, batched = result["blocking"], result["batched"]
    assert blocking["ms"] > 5 * batched["ms"]
    assert blocking["longest_gap_ms"] >= blocking["ms"]
    assert (blocking["writes"], batched["writes"]) == (150_000, 3)


def test_the_talks_million_is_one_press_away_with_its_expected_time(talk):
    boxes = talk.page.locator("#headline .paragraphs p")
    assert boxes.all_inner_texts() == ["100000"] * 3  # as the recorded run left them
    talk.page.click("#a-million")
    expect(talk.page.locator("#scaled")).to_have_text(
        re.compile(r"freeze this page for about [\d.]+\s")
    )
    talk.page.click("#run-batched")
    talk.page.wait_for_selector("#result-batched[data-writes='3']")
    assert boxes.all_inner_texts() == ["1000000"] * 3


def test_the_recorded_freeze_is_replayed_unless_motion_is_reduced(talk):
    places = """(balls) => balls.map((ball) => [0.44, 0.56].map((share) => {
        const [replay] = ball.getAnimations();
        replay.currentTime = share * replay.effect.getTiming().duration;
        return ball.getBoundingClientRect().left;
    }))"""
    balls = talk.page.locator(".replay .ball")
    blocking, batched = balls.evaluate_all(places)
    assert (blocking[1] - blocking[0], batched[1] - batched[0] > 20) == (0, True)
    talk.page.emulate_media(reduced_motion="reduce")
    expect(balls.first).to_be_hidden()
    expect(talk.page.locator(".replay svg").first).to_be_visible()


def test_a_short_run_is_not_blamed_for_a_gap_between_frames(talk):
    talk.python("""
        from microtick_talk.chapters.headline import race
        run = {"ms": 17, "longest_gap_ms": 300, "writes": 3, "language": "python", "prop": "textContent"}
        race._kept_runs.value = {"batched": run | {"updates": 9, "hidden": False, "timer_resolution_ms": 0.005}}""")
    expect(talk.page.locator("#result-batched")).to_contain_text("The ball kept moving")


def test_the_render_comes_before_any_later_microtask_task_or_frame(experiments):
    experiments.python("""
        import js, microtick
        node = js.document.createElement("p")
        signal = microtick.Signal(0)
        microtick.bind(node, signal)
    """)
    seen = experiments.page.evaluate("""async () => {
      const { pyodide } = microtickHost;
      const seen = [];
      const look = (when) => () => seen.push([when, pyodide.globals.get("node").textContent]);
      const later = [setTimeout, requestAnimationFrame].map(
        (schedule) => new Promise((done) => schedule(() => done(look("later")()))));
      queueMicrotask(look("earlier microtask"));
      pyodide.runPython("signal.value = 1");
      look("at once")();
      queueMicrotask(look("later microtask"));
      await Promise.all(later);
      return seen;
    }""")
    assert seen == [
        ["at once", "0"],
        ["earlier microtask", "0"],
        ["later microtask", "1"],
        *[["later", "1"]] * 2,
    ]


def test_the_freeze_is_announced_and_a_click_made_during_it_starts_nothing(talk):
    page = talk.page
    page.evaluate("""() => {
      globalThis.said = [];
      const frame = () => {
        said.push(document.querySelector("#status-headline [role=status]").textContent);
        requestAnimationFrame(frame);
      };
      frame();
    }""")
    mouse = talk.context.new_cdp_session(page)
    page.fill("#updates", "150000")
    page.click("#run-blocking")
    page.wait_for_timeout(50)
    made = page.evaluate("Date.now() / 1000")
    page.wait_for_selector("#result-blocking[data-ms]", timeout=60_000)
    page.locator("#run-batched").scroll_into_view_if_needed()
    box = page.locator("#run-batched").bounding_box()
    for kind in ("mousePressed", "mouseReleased"):  # made back then, and delivered only now
        event = {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "timestamp": made - 0.04}
        mouse.send("Input.dispatchMouseEvent", event | {"button": "left", "clickCount": 1})
    assert page.get_attribute("#run-batched", "aria-disabled") == "false"
    assert page.get_attribute("#result-batched", "data-ms") is None
    assert any("will now freeze for about" in text for text in page.evaluate("said"))


def test_the_default_is_scaled_down_and_a_refused_size_keeps_the_last_result(talk):
    page = talk.page
    talk.python("""
        from microtick_talk.chapters.headline import experiment
        async def on_a_slow_machine(language, mode, prop, updates):
            return updates * 5.0
        experiment._expected_ms = on_a_slow_machine
    """)
    assert run_button(page, "blocking", "100,000")[1] == 1800
    assert "it counted to 600, not 100,000" in page.inner_text("#headline")
    page.fill("#updates", "2,000,000")
    page.press("#updates", "Enter")
    page.wait_for_selector("#status-headline .error:has-text('Choose fewer')")
    assert page.get_attribute("#result-blocking", "data-writes") == "1800"


def test_bad_input_gets_a_message_and_no_run(talk):
    talk.page.fill("#updates", "<b>many</b>")
    talk.page.click("#run-batched")
    assert "<b>many</b>" in talk.page.inner_text("#status-headline .error:not(:empty)")
    assert talk.page.inner_text("#paragraph-1") == "100000"
    with pytest.raises(Exception, match="no option 'size'"):
        talk.run("headline", size=1)
    with pytest.raises(Exception, match="no experiment 'nothing'"):
        talk.run("nothing")


@pytest.mark.parametrize(
    "typed",
    [
        *"1000000 1,000,000 1.000.000 1_000_000 1'000'000 10,00,000 1e6 1E+06 0.1e7".split(),
        *["1 000 000", "1\u202f000\u00a0000", " 1000000\n", "1000000.0", "１００００００", 1e6],
    ],
)
def test_a_million_is_read_however_it_is_written(typed):
    assert whole_number(typed, "It", most=10**7) == 1_000_000


@pytest.mark.parametrize(
    ("cause", "cases"),
    [
        ("empty", ["", "  ", None]),
        ("negative", ["-5", "−5"]),
        ("fractional", ["1.5", "1,5", "0.001", "1e-3", "1234.567", 1.234]),
        ("limit", ["0", "10000001", "1e999"]),
        ("can be read", ["abc", "nan", "1,000.000", "1,00,0", "1000.000", "9" * 5000, True]),
    ],
)
def test_a_number_that_will_not_do_names_its_cause(cause, cases):
    for typed in cases:
        with pytest.raises(ValueError, match=cause):
            whole_number(typed, "It", most=10**7)


def test_the_page_is_isolated_and_asks_no_other_origin(experiments, talk_url):
    assert experiments.page.evaluate("crossOriginIsolated")
    assert [url for url in experiments.requests if not url.startswith((talk_url, "data:"))] == []
