"""Each experiment shows what its chapter says it does."""

import pytest


def test_runtime(experiments):
    result = experiments.run("runtime")
    has = {entry["name"]: (entry["page"], entry["worker"]) for entry in result["globals"]}
    assert (has["Promise"], has["document"]) == ((True, True), (True, False))
    assert result["interruptions"] == 0 < result["worker_ticks"]
    assert result["two_coroutines_ms"] >= 2 * result["coroutine_ms"]
    for entry in result["orders"]:
        assert entry["order"][:3] == ["microtask 1", "microtask 2", "microtask 3"]
        for source in ("timer", "message"):
            assert [step[-1] for step in entry["order"] if source in step] == ["1", "2", "3"]


def test_a_window_of_the_same_site_is_blocked_too(experiments):
    assert experiments.run("windows")["ticks"]["same_site"] == 0
    assert experiments.page.locator("iframe").count() == 0


def test_timers(experiments):
    result = experiments.run("timers")
    for load, times in result["fired_after"].items():
        assert min(times["samples_ms"]) >= max(int(load), 10) - 1
    assert (result["expiry"]["by_timer"], result["expiry"]["by_timestamp"]) == (False, True)
    assert min(result["nested_gaps_ms"][-3:]) > 3.5


def test_only_the_busy_and_the_promise_loop_freeze(experiments):
    for kind, run in experiments.run("loops", ms=500)["loops"].items():
        frozen = kind in ("busy", "promise")
        assert (run["frames_during"] == 0, run["timers_during"] == 0) == (frozen, frozen), kind
        assert run["steps"] > 1
    with pytest.raises(Exception, match="past the limit"):
        experiments.run("loops", kind="busy", ms=5001)


def test_microtasks_run_between_listeners_and_need_no_frame(experiments):
    result = experiments.run("checkpoints")
    assert result["by_browser"] == ["listener 1", "microtask 1", "listener 2", "microtask 2"]
    assert result["by_script"] == ["listener 1", "listener 2", "microtask 1", "microtask 2"]
    assert result["frames"] < result["checkpoints"]


def test_schedulers(experiments):
    result = experiments.run("schedulers")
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


def test_the_four_steps(experiments):
    prompt = 'signal.value = "abc"'
    shown = [
        experiments.run("signal", step=step, prompt=prompt)["paragraphs"] for step in (1, 2, 3, 4)
    ]
    assert shown == [["0"] * 3, ["abc", "0", "0"], *[["abc", "30000", "30000"]] * 2]
    assert experiments.run("signal", step=2, prompt="signal.value + 1")["output"] == ["1"]
    times = experiments.run("signal-costs")["times"]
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


def test_the_twins_of_the_four_steps_do_what_the_python_does(experiments):
    shown = [experiments.run("signal", step=n, language="javascript") for n in (1, 2, 3, 4)]
    assert [run["paragraphs"] for run in shown] == [
        ["0"] * 3,
        ["abc", "0", "0"],
        *[["30000"] * 3] * 2,
    ]
    assert [len(run["output"]) for run in shown] == [0, 0, 1, 1]
    with pytest.raises(Exception, match="only the lab"):
        experiments.run("signal", language="javascript", code="for (;;);")
