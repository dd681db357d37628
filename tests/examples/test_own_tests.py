"""Each example's own tests, as its users run them: `pytest` in its folder.

The starter's run in tests/testing/test_plugin.py.
"""

import pytest
from commands import run_pytest
from support import ROOT

pytestmark = pytest.mark.alone  # they have bounds in milliseconds

EXAMPLES = ROOT / "examples"


def test_every_example_with_tests_is_run_here():
    assert {folder.parent.name for folder in EXAMPLES.glob("*/tests")} == {"explorer", "race"}


def test_the_race_which_is_the_first_example_of_the_docs():
    source = (EXAMPLES / "race" / "tests" / "test_race.py").read_text("utf-8")
    assert source in (ROOT / "docs" / "testing.md").read_text("utf-8")
    output = run_pytest(EXAMPLES / "race")
    assert "= 1 passed in" in output, output
    assert "batched against blocking: faster" in output


def test_the_explorer():
    output = run_pytest(EXAMPLES / "explorer")
    assert "= 2 passed in" in output, output
