"""Two builds in turns."""

import random
import re

import pytest
from microtick.serve.server import in_background
from microtick.testing import compare_pages
from microtick.testing.judging.ratios import PageComparison
from microtick_bench.regression.pages import react_page
from support import ROOT


def on_a_bad_machine(seed, ratio):
    """The machine drifts, and half of the samples are slowed by up to two thirds."""
    draw = random.Random(seed)
    speeds = [50 - turn / 6 for turn in range(48)]

    def samples(work):
        return [
            speed * work * draw.gauss(1, 0.02) * draw.choice([1, draw.uniform(1, 1.7)])
            for speed in speeds
        ]

    return PageComparison(
        {"main": samples(1), "branch": samples(ratio)}, {"main": {}, "branch": {}}
    )


def test_a_tenth_is_found_and_twins_are_not_told_apart():
    def slower(ratio):
        verdicts = (on_a_bad_machine(n, ratio).verdict("branch", than="main") for n in range(20))
        return sum(verdict == "slower" for verdict in verdicts)

    assert slower(1.1) >= 18
    assert slower(1) <= 1


def test_expect_no_slower_fails_only_beyond_its_allowance():
    result = on_a_bad_machine(1, 1.2)
    result.expect_no_slower("branch", than="main", by=0.25)
    result.expect_no_slower("main", than="branch")
    with pytest.raises(
        AssertionError, match=r"^branch is (19|2\d)% slower than main .* 5% is allowed"
    ):
        result.expect_no_slower("branch", than="main", by=0.05)
    with pytest.raises(ValueError, match="by must be a fraction"):
        result.expect_no_slower("branch", than="main", by="5%")


def test_the_headline_is_the_ratio_of_the_times_that_are_shown():
    with pytest.raises(AssertionError) as failure:
        on_a_bad_machine(2, 3).expect_no_slower("branch", than="main")
    slower, main, branch = re.findall(r"is (\d+)% slower|: ([\d.]+) ms", str(failure.value))
    assert float(branch[1]) / float(main[1]) == pytest.approx(1 + int(slower[0]) / 100, abs=0.02)


def test_a_pass_that_is_too_noisy_to_tell_is_recorded():
    times = {"main": [50, 90, 70] * 4, "branch": [90, 60, 45, 99] * 3}
    result = PageComparison(times, {"main": {}, "branch": {}})
    result.expect_no_slower("branch", than="main")
    assert result._entry.figures["undecided"] == [
        "Too noisy to tell whether branch is slower than main."
    ]


def test_it_needs_two_pages(page):
    with pytest.raises(TypeError, match="two or more different pages"):
        compare_pages(print, main=page, branch=page)


@pytest.mark.parametrize(
    ("branch", "fault"),
    [
        ({"longest_block_ms": [630] * 12}, "branch was blocked for 630 ms, and main 30 ms."),
        ({"ms": [60, 60, 900] * 4}, "branch took 900 ms in 4 of 12 runs, and main 60 ms."),
        ({"frames": [7] * 12, "frame_wait_ms": [170] * 12}, "branch drew 7 frames, and main 70."),
        ({"frames": [7] * 12}, None),  # it asks for fewer
        ({"ms": [60] * 10 + [900] * 2}, None),
    ],
)
def test_a_large_gap_outweighs_less_cpu_time(branch, fault):
    usual = {"ms": 60, "longest_block_ms": 30, "frames": 70, "frame_wait_ms": 16}
    main = {name: [value] * 12 for name, value in usual.items()}
    times = {"main": [30] * 12, "branch": [10] * 12}
    result = PageComparison(times, {"main": main, "branch": main | branch})
    assert result.verdict("branch", than="main") == ("slower" if fault else "faster")
    if fault:
        with pytest.raises(AssertionError, match=f"^{fault}"):
            result.expect_no_slower("branch", than="main", by=0.1)


def compared(page, twin, main, branch):
    for each, handler in ((page, main), (twin, branch)):
        each.evaluate(f"() => {{ go.onclick = () => {{ {handler} }} }}")
    result = compare_pages(lambda each: each.click("#go"), main=page, branch=twin, seconds=1)
    with pytest.raises(AssertionError) as failure:
        result.expect_no_slower("branch", than="main")
    return str(failure.value)


def test_a_late_start_is_slower(page, twin):
    text = compared(page, twin, "out.append('a')", "setTimeout(() => out.append('a'), 800)")
    assert re.search(r"^branch took [\d,]+ ms", text)
    assert ("waited for a timer of 800 ms" in text, "CPU times that rose" in text) == (True, False)


def test_a_failure_names_what_differs_in_any_block(page, twin):
    later = "setTimeout(function later() { for (let i = 0; i < 6e7; i++) window.x = i }, 70)"
    text = compared(page, twin, "work(5e6)", f"work(5e6); {later}")
    assert re.search(r"over all blocks:\n(.+\n)?.* later at .* ms, and 0.0 on main", text), text


def test_the_guides_example_finds_a_slower_react_page(browser, monkeypatch):
    guide = (ROOT / "docs" / "timing.md").read_text("utf-8")
    with in_background(react_page()) as server, browser.new_page() as page:
        monkeypatch.setenv("MAIN_URL", f"{server.url}?rows=50")
        monkeypatch.setenv("APP_URL", f"{server.url}?rows=300")
        tests = {}
        exec(re.search(r"```python\n(.*?)```", guide, re.S)[1], tests)
        tests["test_the_load"](page)
        tests["test_sorting_never_stalls"](page)
        with pytest.raises(
            AssertionError, match=r"(?s)^branch is \d+% slower than main.*over all blocks"
        ):
            tests["test_sorting_is_no_slower_than_on_main"](browser)
