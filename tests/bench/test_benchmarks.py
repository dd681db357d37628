from contextlib import nullcontext

import pytest
from microtick.build import apps
from microtick.build.problems import Problem
from microtick.build.runtime import toolchain
from microtick.serve.server import in_background
from microtick_bench import run as benchmarks
from microtick_bench.boot import benchmark as boot

ELSEWHERE = ("boot", "reads", "regression")  # below, in test_reads.py and in test_compare_pages.py


@pytest.fixture(scope="module")
def _origin(browser):
    files = {}
    with in_background(files) as server, browser.new_context() as context:
        yield files, server, context


@pytest.fixture
def profile(_origin, monkeypatch):
    """Opens the benchmarks' page in one profile and on one port, so it starts from its snapshot."""
    files, server, context = _origin

    def on_the_same_port(site):
        files.clear()
        files.update(site)
        return nullcontext(server)

    monkeypatch.setattr(benchmarks, "in_background", on_the_same_port)
    return context


@pytest.mark.parametrize("name", [name for name in benchmarks.BENCHMARKS if name not in ELSEWHERE])
def test_a_benchmark_checks_its_results_and_measures_each_target(profile, name):
    result = benchmarks.measure(profile, name, samples=1, tiny=True)
    assert result["format"] == 1
    assert all(goal["measured"] > 0 for goal in result["targets"])
    if name == "events":  # the handler and the flush; queueing the flush, and its patch
        for table in result["tables"]:
            assert "; 2 calls into Python, 2 out of it" in table["rows"][0]["note"]


def test_each_kind_of_visit_in_the_boot_benchmark_is_what_it_says(browser):
    files = apps.build(boot._APPS[boot.STARTER]).all_files()
    with in_background(files) as server, browser.new_context() as context:
        slow = boot._visit(context, boot.STARTER, server, throttled=True, stay_ms=boot._STAY_MS)
        later = boot._visit(context, boot.STARTER, server)
    # No machine is faster than the line.
    assert slow["ready"] > 1000 * 5e6 / boot._LINE["downloadThroughput"]
    assert 0 < slow["view"] < slow["ready"]
    assert later["bytes"] < 5e6 < slow["bytes"]


def test_the_boot_benchmark_judges_each_target_by_its_own_kind_of_visit():
    def visits(ms):
        ours = dict.fromkeys([*boot._APPS, *boot._WITH_DEPENDENCIES], ms)
        times = ours | {boot.BARE: 1000}
        return {name: [{"ready": t, "view": 50, "bytes": 1e4 * t}] for name, t in times.items()}

    result = boot._report({"cold": visits(580), "repeated": visits(200), "throttled": visits(900)})
    measured = [goal["measured"] for goal in result["targets"]]
    assert measured == [0.58, 0.2, 0.9, 0.58, 0.2, 0.9, 1, 1, 0.05, 5.8, 5.8, 2]
    assert [goal["met"] for goal in result["targets"]].count(False) == 3


def test_a_peer_that_cannot_be_had_gets_a_row_that_says_so(profile, monkeypatch):
    def no_network(name):
        raise Problem(f"could not fetch {name}")

    apps.build(benchmarks.FOLDER)  # the compiler's own wheels are fetched first
    monkeypatch.setattr(toolchain, "wheels", no_network)
    monkeypatch.setattr(toolchain, "npm_peer", no_network)
    result = benchmarks.measure(profile, "graph", samples=1, tiny=True)
    notes = [line["note"] for line in result["tables"][0]["rows"]]
    assert notes == ["1.00 x", *["not installed"] * 3]
    assert {goal["met"] for goal in result["targets"]} == {None}
