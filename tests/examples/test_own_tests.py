"""Each example's own tests, as its users run them: `pytest` in its folder.

The race's run in test_race.py, and the starter's in tests/testing/test_plugin.py.
"""

from commands import run_pytest
from support import ROOT

EXAMPLES = ROOT / "examples"


def test_every_example_with_tests_is_run_here():
    assert {folder.parent.name for folder in EXAMPLES.glob("*/tests")} == {"explorer", "race"}


def test_the_explorer(monkeypatch):
    monkeypatch.setenv("SLOWDOWN", "4")  # without its worker and its slices, it blocks for seconds
    monkeypatch.delenv("ROWS", raising=False)
    output = run_pytest(EXAMPLES / "explorer")
    assert "= 1 passed in" in output, output
