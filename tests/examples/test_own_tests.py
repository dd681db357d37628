"""Each example's own tests, as its users run them: `pytest` in its folder.

The starter's run in tests/testing/test_plugin.py.
"""

from commands import run_pytest
from support import ROOT

EXAMPLES = ROOT / "examples"


def test_every_example_with_tests_is_run_here():
    assert {folder.parent.name for folder in EXAMPLES.glob("*/tests")} == {
        "dashboard",
        "explorer",
        "race",
    }


def test_the_dashboard(monkeypatch):
    monkeypatch.setenv("SECONDS", "1")
    monkeypatch.setenv("SLOWDOWN", "50")
    output = run_pytest(EXAMPLES / "dashboard")
    assert "= 1 passed in" in output, output


def test_the_explorer(monkeypatch):
    monkeypatch.setenv("SLOWDOWN", "4")  # without its worker and its slices, it blocks for seconds
    monkeypatch.delenv("ROWS", raising=False)
    output = run_pytest(EXAMPLES / "explorer")
    assert "= 1 passed in" in output, output


def test_the_race_which_is_an_example_of_the_docs():
    source = (EXAMPLES / "race" / "tests" / "test_race.py").read_text("utf-8")
    assert source in (ROOT / "docs" / "timing.md").read_text("utf-8")
    output = run_pytest(EXAMPLES / "race")
    # It compares by the wall clock, so on a busy machine it may rightly refuse to judge.
    assert "= 1 passed in" in output or "It is too noisy to tell whether batched" in output, output
    assert "dom_writes 1, renders 1" in output
