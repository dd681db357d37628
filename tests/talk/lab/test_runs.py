"""`microtick.run("lab")`: the workers, their limits, and the puzzles."""

import pytest
from microtick_talk.lab.puzzles import PUZZLES
from playwright.sync_api import Error

OUT_OF_TIME = "Stopped at the limit of 4 seconds of computing."


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("try:\n    while True: pass\nexcept BaseException: pass", "seen running line 3"),
        ("x = 9**9**9", f"{OUT_OF_TIME} It was last seen running line 2."),
        ("def f(): loop.queue_microtask(f)\nf()", "Stopped at the limit of"),
        ("def f(): f()\nf()", "Line 2: RecursionError"),
        ("while True: print('x')", "Stopped at the limit of 1,000 lines"),
        ("while True: print('x' * 999, end='')", "Stopped at the limit of 100,000 characters"),
    ],
)
def test_a_runaway_ends_with_a_message_and_its_trace(experiments, code, message):
    result = experiments.run("lab", code=f"print('began')\n{code}")
    assert message in result["error"]
    assert result["output"][0] == "began"
    assert len(result["output"]) <= 1000
    assert [event["line"] for event in result["events"] if event["type"] == "line"][:2] == [1, 2]


def test_the_next_run_works_and_nothing_is_left_over(experiments):
    first = "import math\nmath.pi = kept = 3\nopen('kept', 'w').close()\nprint(math.pi)"
    assert experiments.run("lab", code=first)["output"] == ["3"]
    second = "import math, os\nprint(math.pi > 3, 'kept' in globals(), os.path.exists('kept'))"
    result = experiments.run("lab", code=second)
    assert (result["output"], result["error"]) == (["True False False"], None)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("console.log(1);\nlet x = (;\n", "Line 2: SyntaxError"),
        ("setTimeout(() => {\n  null.x;\n}, 30);", "Line 2: TypeError"),
        ("for (;;) console.log(1);", "Stopped at the limit of 1,000 lines"),
        ("(function f() { queueMicrotask(f); })();", OUT_OF_TIME),
    ],
)
def test_a_twin_has_the_same_limits_and_line_numbers(experiments, code, message):
    assert experiments.run("lab", javascript=code)["javascript"]["error"].startswith(message)


@pytest.mark.parametrize(
    "options",
    [{"code": 3}, {"code": "x" * 20_001}, {"runs": 0}, {"puzzle": "real-click", "code": "1"}],
)
def test_bad_options_are_refused(experiments, options):
    with pytest.raises(Error, match=r"must be|limit is|not both"):
        experiments.run("lab", **options)


# What each explanation claims. The page holds no answers.
ANSWERS = {
    "now-soon-later": "first line, last line, microtask, timer",
    "executor": "brewing, resolved, ordered, drinking",
    "mixed-delays": "quick, middling, slow, also slow, nested",
    "await-pauses": "leaving, script ends, queued before, back, queued after",
    "batched-signal": "render 0, value 3, render 3, microtask",
    "two-chains": "red 1, blue 1, blue 2, red 2, red 3",
    "between-timers": "first timer, outer microtask, inner microtask, second timer, third timer",
    "between-frames": "measure, microtask, draw, asked again",
    "scripted-click": "first listener, second listener, clicked, microtask",
    "asyncio-or-spawn": "spawn starts, script ends, spawn resumes, task starts, task resumes",
    "return-await": "return value, return await, return promise",
    "rejection": "tick 1, caught, tick 2, recovered, tick 3",
    "nested-promise": "detour, tick 1, tick 2, tick 3, arrived, tick 4",
}


@pytest.mark.parametrize("name", [name for name in PUZZLES if not PUZZLES[name].real_click])
def test_a_puzzle_and_its_twin_print_what_its_explanation_says(experiments, name):
    python = experiments.run("lab", puzzle=name)
    for result in (python, python["javascript"]):
        assert result["error"] is None
        if PUZZLES[name].open_order:
            assert sorted(result["output"]) == sorted(PUZZLES[name].choices)
        else:
            assert ", ".join(result["output"]) == ANSWERS[name]
            assert set(result["output"]) <= set(PUZZLES[name].choices)
