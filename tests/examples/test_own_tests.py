"""Each example's own tests, as its users run them: `pytest` in its folder.

The starter's run in tests/testing/test_plugin.py.
"""

import re
import warnings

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
    """Another process can lengthen a block and never shorten one, so a size gets three tries."""
    output, tests = run_pytest(EXAMPLES / "explorer"), 2
    assert "collected 2 items" in output, output
    for _ in range(2):
        failed = re.findall(r"^FAILED (\S+)", output, re.M)
        too_long = re.findall(r"^> +assert max\(blocks", output, re.M)
        if not failed or len(too_long) != len(failed) or "\nERROR " in output:
            break
        warnings.warn(f"over its bound, and tried again: {', '.join(failed)}", stacklevel=1)
        output, tests = run_pytest(EXAMPLES / "explorer", *failed), len(failed)
    assert f"= {tests} passed in" in output, output
