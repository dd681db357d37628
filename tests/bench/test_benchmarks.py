from contextlib import nullcontext

import pytest
from microtick.build import apps
from microtick.build.problems import Problem
from microtick.build.runtime import toolchain
from microtick.serve.server import in_background
from microtick_bench import run as benchmarks

ELSEWHERE = ("reads", "regression")  # in test_reads.py, and in tests/testing/test_compare_pages.py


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
def test_a_benchmark_checks_its_results_and_measures_each_target(browser, profile, name):
    result = benchmarks.measure(browser if name == "boot" else profile, name, samples=1, tiny=True)
    assert result["format"] == 1
    # A second visit rightly transfers nothing.
    assert all(goal["measured"] > 0 or "MB, repeated" in goal["name"] for goal in result["targets"])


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
