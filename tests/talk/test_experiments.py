"""Each experiment shows what its chapter says it does."""

import json

import pytest
from microtick_talk.measuring.verdicts import CAVEAT, EXPLAINED, FAILS, HOLDS, NOISY
from stage import visit

BY_ITS_TIME = None  # a time belongs to its machine, so test_claims.py tests these on fixed samples
EXPECTED = {
    "One paragraph": BY_ITS_TIME,
    "100,000 updates each": BY_ITS_TIME,
    "1,000,000 updates each": BY_ITS_TIME,
    "Batched, those": BY_ITS_TIME,
    "50 times faster": {HOLDS, CAVEAT},
    "The engine runs the language": {HOLDS},
    "one thread": {HOLDS},
    "Calls live on a stack": {EXPLAINED},
    "Tasks form a set": {CAVEAT},
    "A blocked tab": {CAVEAT, FAILS},
    "A timeout is a minimum": {HOLDS},
    "check a timestamp": {HOLDS},
    "Four steps": {HOLDS},
    "An endless loop": {HOLDS},
    "through a resolved promise": {HOLDS},
    "the last step before rendering": {CAVEAT},
    "It is the microtask": {CAVEAT},
    "not always best": {HOLDS},
    "process.nextTick": {HOLDS},
    "(the title)": {HOLDS},
    "(the text)": {HOLDS},
    "faster than promises": {HOLDS},
    "In sequence": {NOISY},
    "promises and await are themselves slow": {FAILS},
    "await blocks other code": {FAILS},
    "Go makes the 10,000 reads": {HOLDS},
    "than sequential callbacks": {CAVEAT},
    "than sequential await": {CAVEAT},
    "withdrawn by its author": {FAILS},
    "thread pool": {HOLDS},
    "promises, sequential": {FAILS},
    "Each read is checked": {CAVEAT},
}


@pytest.fixture(scope="module")
def record(_shared_talk):
    """What "Run it here" under the claims exports. Each experiment runs once, for all these tests."""
    page = _shared_talk.page
    visit(page, "claims/table")
    page.click("#run-claims")
    page.wait_for_selector("#run-claims[aria-disabled=false]", timeout=180_000)
    with page.expect_download() as download:
        page.click("#export-claims")
    return json.loads(download.value.path().read_text("utf-8"))


@pytest.fixture
def results(record):
    return record["experiments"]


def test_every_claim_is_judged_and_exported_with_its_samples(experiments, record):
    page = experiments.page
    page.click("#claims summary")
    verdicts = {claim["claim"]: claim["verdict"] for claim in record["claims"]}
    for claim, (words, allowed) in zip(record["claims"], EXPECTED.items(), strict=True):
        assert words in claim["claim"]
        assert allowed is BY_ITS_TIME or claim["verdict"] in allowed, claim
    assert page.locator("#claims tbody .badge").all_inner_texts() == list(verdicts.values())
    for row, claim in zip(page.locator("#claims tbody tr").all(), record["claims"], strict=True):
        assert f"Rule: {claim['rule']}" in row.inner_text()
        assert claim["rule"].startswith(("No page can", "We checked this by reading")) == (
            claim["experiment"] is None
        )
        assert ("from the recorded run outside the browser" in row.inner_text()) == (
            "Recorded" in claim["measured"]
        )
    assert {claim["source"] for claim in record["claims"]} == {"talk", "article"}
    assert (record["format"], record["environment"]["isolated"]) == (1, True)
    assert len(record["experiments"]["talk-runs"]["times"]["one"]["samples_ms"]) >= 3


def test_runtime(results):
    result = results["runtime"]
    has = {entry["name"]: (entry["page"], entry["worker"]) for entry in result["globals"]}
    assert (has["Promise"], has["document"]) == ((True, True), (True, False))
    assert result["interruptions"] == 0 < result["worker_ticks"]
    assert result["two_coroutines_ms"] >= 2 * result["coroutine_ms"]
    for entry in result["orders"]:
        assert entry["order"][:3] == ["microtask 1", "microtask 2", "microtask 3"]
        for source in ("timer", "message"):
            assert [step[-1] for step in entry["order"] if source in step] == ["1", "2", "3"]


def test_a_window_of_the_same_site_is_blocked_too(experiments, results):
    assert results["windows"]["ticks"]["same_site"] == 0
    assert experiments.page.locator("iframe").count() == 0


def test_timers(results):
    result = results["timers"]
    for load, times in result["fired_after"].items():
        assert min(times["samples_ms"]) >= max(int(load), 10) - 1
    assert (result["expiry"]["by_timer"], result["expiry"]["by_timestamp"]) == (False, True)
    assert min(result["nested_gaps_ms"][-3:]) > 3.5


def test_only_the_busy_and_the_promise_loop_freeze(experiments, results):
    for kind, run in results["loops"]["loops"].items():
        frozen = kind in ("busy", "promise")
        assert (run["frames_during"] == 0, run["timers_during"] == 0) == (frozen, frozen), kind
        assert run["steps"] > 1
    with pytest.raises(Exception, match="past the limit"):
        experiments.run("loops", kind="busy", ms=5001)


def test_microtasks_run_between_listeners_and_need_no_frame(results):
    result = results["checkpoints"]
    assert result["by_browser"] == ["listener 1", "microtask 1", "listener 2", "microtask 2"]
    assert result["by_script"] == ["listener 1", "listener 2", "microtask 1", "microtask 2"]
    assert result["frames"] < result["checkpoints"]


def test_schedulers(results):
    result = results["schedulers"]
    burst, spread = (
        {name: run["writes"] for name, run in result[work]["schedules"].items()}
        for work in ("burst", "spread")
    )
    assert burst == {"sync": result["burst"]["updates"], "microtask": 1, "task": 1, "frame": 1}
    assert spread["frame"] < spread["microtask"] == spread["sync"] == result["spread"]["updates"]
    assert result["stale_read"] == {"before": "old", "after": "new"}
    for run in result["burst"]["schedules"].values():
        assert run["until_paint"]["median_ms"] >= run["until_right"]["median_ms"]


def test_only_blocking_writes_grow_with_the_burst(experiments):
    for point in experiments.run("scaling", quick=True)["points"]:
        writes = [point["schedules"][name]["writes"] for name in ("sync", "microtask")]
        assert writes == [point["updates"], 1]


def test_the_four_steps(experiments, results):
    prompt = 'signal.value = "abc"'
    shown = [
        experiments.run("signal", step=step, prompt=prompt)["paragraphs"] for step in (1, 2, 3, 4)
    ]
    assert shown == [["0"] * 3, ["abc", "0", "0"], *[["abc", "30000", "30000"]] * 2]
    assert experiments.run("signal", step=2, prompt="signal.value + 1")["output"] == ["1"]
    times = results["signal-costs"]["times"]
    assert times["step 3"]["median_ms"] > 2 * times["step 4"]["median_ms"]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("x = 1\nx +", "Line 2: SyntaxError"),
        ("def f():\n    1 / 0\nf()", "Line 2: ZeroDivisionError"),
        ("\n\nloop.queue_microtask(lambda: nothing)", "Line 3: NameError"),
        ("while True:\n    try:\n        while 1: pass\n    except BaseException: pass", "Stopped"),
        ("f = lambda: loop.queue_microtask(f)\nf()", "Line 1: Stopped"),
    ],
)
def test_edited_code_that_fails_or_never_ends_shows_its_line(experiments, code, error):
    assert error in experiments.run("signal", code=code)["error"]
    experiments.take_errors()  # the browser has logged those that came from a callback
    assert experiments.run("signal", step=2)["error"] is None


def test_code_too_deep_for_the_parser_is_refused(experiments):
    with pytest.raises(Exception, match="500 in a line"):
        experiments.run("signal", code="-" * 9000 + "1")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("'callbacks', {reads: Infinity}", "reads cannot be Infinity"),
        ("'loops', {ms: NaN}", "ms cannot be NaN"),
        ("'lab', {code: () => 1}", "code cannot be"),
        ("'timers', {quick: 'false'}", "quick must be true or false"),
        ("'signal', {code: -1}", "code must be text"),
        ("'signal', {prompt: 1}", "prompt must be text"),
        ("'signal', {code: '1', step: 9}", "past the limit"),
        ("'headline', {updates: -1, quick: true}", "negative"),
    ],
)
def test_an_option_of_the_wrong_kind_is_refused(experiments, call, cause):
    with pytest.raises(Exception, match=cause):
        experiments.page.evaluate(f"microtick.run({call})")


def test_the_four_steps_in_javascript_do_what_the_python_does(experiments):
    shown = [experiments.run("signal", step=n, language="javascript") for n in (1, 2, 3, 4)]
    assert [run["paragraphs"] for run in shown] == [
        ["0"] * 3,
        ["abc", "0", "0"],
        *[["30000"] * 3] * 2,
    ]
    assert [len(run["output"]) for run in shown] == [0, 0, 1, 1]
    with pytest.raises(Exception, match="only the lab"):
        experiments.run("signal", language="javascript", code="for (;;);")
