"""A run against an earlier one, and its report."""

import json
import re

import pytest
from commands import run_pytest, write
from microtick.build.problems import Problem
from microtick.testing.explaining.costs import Cost, Site
from microtick.testing.judging import baseline
from microtick.testing.reports import baseline_report
from microtick.testing.reports.run_end import Outputs
from microtick.timing.verdicts import NOISY
from support import TESTS

SAMPLES = TESTS / "formats"
THEIR_TEST = """
import os
from microtick.testing import measure, repeat

def test_filter(microtick_browser):
    page = microtick_browser.new_page()
    page.set_content("<p id=out></p>")
    writes = int(os.environ.get("WRITES", 1))
    with measure(page, name="<b>filter</b> | é"):
        page.evaluate(f"for (let i = 0; i < {writes}; i++) out.append('a')")
    repeat(page, lambda page: page.evaluate("out.append('a')"), name=f"only {writes}", samples=1)
"""


def run(*results, processor="A"):
    usual = {"test": "t", "kind": "repeat", "browser": "B 1", "cpu_slowdown": 1, "is_load": False}
    return {
        "format": 2,
        "environment": {"processor": processor},
        "results": [usual | result for result in results],
    }


def timed(ms, name="a", **more):
    return {"name": name, "cpu_ms": ms, "samples": {"cpu_ms": [ms + n for n in range(9)]}} | more


def stalling(ms):
    return {"longest_block_cpu_ms": 90, "samples": {"longest_block_cpu_ms": [90, 90, ms] * 3}}


def pace(**changed):
    usual = {
        "ms": 1200,
        "longest_block_ms": 30,
        "frames": 70,
        "frame_wait_ms": 16,
        "timers_left": 0,
    }
    return {name: [value] * 9 for name, value in (usual | changed).items()}


@pytest.mark.parametrize(
    ("old", "new", "group"),
    [
        (timed(100), timed(350), "worse"),
        (timed(97), timed(130), "unchanged"),
        (timed(100), timed(200), NOISY),
        (timed(100), timed(20), "better"),
        (timed(100), timed(350, browser="B 2"), "unchanged"),
        (timed(100), timed(350, cpu_slowdown=4), "unchanged"),
        (timed(100, renders=1), timed(20, renders=2, browser="B 2"), "worse"),
        ({"renders": 1, "is_load": True}, {"renders": 2, "is_load": True}, "unchanged"),
        ({"cpu_ms": 30}, {"cpu_ms": 130}, "worse"),
        ({"cpu_ms": 1}, {"cpu_ms": 5}, "unchanged"),
        (stalling(90), stalling(330), "worse"),
        ({"ms": 30}, {"ms": 900}, NOISY),
        (timed(100, pace=pace()), timed(20, pace=pace()), "better"),
        (timed(100, pace=pace()), timed(20, pace=pace(longest_block_ms=700)), NOISY),
        (timed(100, pace=pace()), timed(20, pace=pace(frames=7, frame_wait_ms=160)), NOISY),
        (timed(100, pace=pace()), timed(20, pace=pace(frames=7)), "better"),
        (timed(100, pace=pace()), timed(20, pace=pace(timers_left=1)), NOISY),
        (timed(100, frames=70), timed(20, frames=7), NOISY),
        (timed(100), timed(100, undecided=["Too noisy to tell whether it is slower."]), NOISY),
        (timed(100), timed(100, failed=True), "worse"),
    ],
)
def test_only_a_sure_change_is_one(old, new, group):
    [change] = baseline.changes(run(old), run(new))
    assert change.group == group


def test_a_rise_that_is_not_sure_is_said_to_be_noisy():
    lines = baseline_report.lines(baseline.changes(run({"cpu_ms": 30}), run({"cpu_ms": 55})))
    assert list(lines) == [
        "too noisy to tell: t",
        "  cpu_ms was 30.0, and is now 55.0",
        "Against the baseline: 0 worse, 1 too noisy to tell, 0 better, 0 unchanged, 0 new, 0 gone.",
    ]


def test_the_markdown_says_which_times_rose_with_style_apart():
    def profiled(ms, **parts):
        rows = [Cost(Site(name), *[value] * 3).as_row() for name, value in parts.items()]
        return run(timed(ms, functions={"cpu_ms": rows}))

    changes = baseline.changes(
        profiled(100, render=90, style=10), profiled(400, render=91, style=309)
    )
    text = baseline_report.markdown(changes)
    assert ("+299  style took 309.0 ms, and 10.0 in the baseline" in text, "render" in text) == (
        True,
        False,
    )


def test_another_processor_s_times_are_shown_and_not_judged():
    text = baseline_report.markdown(
        baseline.changes(run(timed(100)), run(timed(300), processor="Z"))
    )
    assert "| cpu_ms | 104.0 | 304.0 | +192.3% | not judged |" in text
    assert "Times are not judged: the processor was A, and is now Z." in text


@pytest.mark.parametrize("sample", ["results.json", "results-2.json", "results-3.json"])
def test_a_file_of_each_format_serves_as_a_baseline(sample):
    old = baseline.read(SAMPLES / sample)
    now = json.loads(
        (SAMPLES / ("results-3.json" if "3" in sample else "results-2.json")).read_bytes()
    )
    now["results"][0]["renders"] += 1
    first = baseline.changes(old, now)[0]
    assert (first.group, first.new) == ("worse", now["results"][0])
    assert "Now: " in baseline_report.html([first])


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (None, "cannot be read"),
        (b"", "is not JSON"),
        (b"[]", "not a file that --microtick-json"),
        (b'{"format": 1, "environment": {}, "results": [{}]}', "not a file that"),
        (b'{"format": 2, "environment": {}, "results": []}', "has no results"),
        (b'{"format": 9}', "has format 9"),
    ],
)
def test_a_bad_baseline_names_its_cause(tmp_path, content, why):
    if content is not None:
        (tmp_path / "main.json").write_bytes(content)
    with pytest.raises(Problem, match=why):
        baseline.read(tmp_path / "main.json")


def test_a_count_that_rose_fails_the_run_and_the_report_sorts_the_changes(
    tmp_path, monkeypatch, page
):
    write(tmp_path, {"test_it.py": THEIR_TEST})
    assert "1 passed" in run_pytest(tmp_path, "--microtick-json", "main.json")
    saved = tmp_path / "main.json"
    saved.write_text(saved.read_text(), "utf-16")  # as PowerShell would have saved a download
    monkeypatch.setenv("WRITES", "2")
    output = run_pytest(tmp_path, "--microtick-baseline=main.json", "--microtick-report=out/r.html")
    assert "dom_writes was 1, and is now 2" in output
    assert "1 worse, 0 too noisy to tell, 0 better, 0 unchanged, 1 new, 1 gone" in output
    assert "The run fails" in output
    assert re.search(r"Written most:\n +2  p#out", output)
    page.goto((tmp_path / "out" / "r.html").as_uri())
    assert page.locator("h2").all_inner_texts() == ["Worse", "New", "Gone"]
    assert page.inner_text("h3") == "test_it.py::test_filter: <b>filter</b> | é"
    assert page.locator(".timeline").count() == 4


def test_a_run_that_has_nothing_in_common_with_its_baseline_fails():
    outputs = Outputs(None, SAMPLES / "results-3.json", None)
    [known, *_] = json.loads((SAMPLES / "results-3.json").read_bytes())["results"]
    moved = known | {"test": f"app/{known['test']}"}
    assert outputs.write([moved], {}).startswith(
        "none of its results is in the baseline. It has “app/"
    )
    assert (outputs.write([moved, known], {}), outputs.write([], {})) == ("", "")
