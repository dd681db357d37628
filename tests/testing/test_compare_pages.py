"""Two builds in turns. `microtick bench regression` shows how small a difference it finds."""

import random
import re

import pytest
from commands import run_pytest, write
from microtick.serve.server import in_background
from microtick.testing import compare_pages
from microtick.testing.judging.ratios import PageComparison
from microtick_bench import run as benchmarks
from microtick_bench.regression.benchmark import react_page
from support import ROOT

LAUNCH = """import pytest
from microtick.testing.browser.chromium import launch_options
@pytest.fixture(scope="session")
def browser_type_launch_args(playwright):
    return launch_options(playwright.chromium)
"""


def on_a_bad_machine(seed, ratio):
    """The machine drifts, and half of the samples are slowed by up to two thirds."""
    draw = random.Random(seed)
    speeds = [50 - turn / 6 for turn in range(48)]

    def samples(work):
        return [
            speed * work * draw.gauss(1, 0.02) * draw.choice([1, draw.uniform(1, 1.7)])
            for speed in speeds
        ]

    return PageComparison({"main": samples(1), "branch": samples(ratio)})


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


def test_it_needs_two_pages(page):
    with pytest.raises(TypeError, match="two or more different pages"):
        compare_pages(print, main=page, branch=page)


def test_the_guide_s_example_finds_a_slower_react_page(tmp_path, monkeypatch):
    guide = (ROOT / "docs" / "testing.md").read_text("utf-8")
    source = re.search(r"```python\n(.*?)```", guide, re.S)[1]
    write(tmp_path, {"test_it.py": source, "conftest.py": LAUNCH})
    with in_background(react_page()) as server:
        monkeypatch.setenv("MAIN_URL", f"{server.url}?rows=50")
        monkeypatch.setenv("BRANCH_URL", f"{server.url}?rows=300")
        output = run_pytest(tmp_path)
    assert "1 failed, 2 passed" in output, output
    assert re.search(r"branch is \d+% slower than main", output)
    assert "The longest block took" in output


def test_the_benchmark_runs(browser):
    result = benchmarks.measure(browser, "regression", samples=1, tiny=True)
    assert "of 1 trials" in result["tables"][0]["rows"][0]["note"]
