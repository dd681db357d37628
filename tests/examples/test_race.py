"""The testing guide's example of compare, run as its users run it."""

import pytest
from commands import run_pytest
from support import ROOT

EXAMPLES = ROOT / "examples"


@pytest.mark.alone  # it compares times by the wall clock
def test_the_race_which_is_an_example_of_the_docs():
    source = (EXAMPLES / "race" / "tests" / "test_race.py").read_text("utf-8")
    assert source in (ROOT / "docs" / "testing.md").read_text("utf-8")
    output = run_pytest(EXAMPLES / "race")
    assert "= 1 passed in" in output, output
    assert "batched against blocking: faster" in output
