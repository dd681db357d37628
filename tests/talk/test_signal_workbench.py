"""The mistakes that a speaker makes while building the signal."""

import pytest
from microtick_talk import FOLDER
from playwright.sync_api import expect
from stage import visit

STEP_4 = (FOLDER / "chapters/signal/step4.py.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (STEP_4.replace("self._value = value", "self.value = value"), 13),
        (STEP_4.replace("textContent = self._value", "textContent = self.render()"), 20),
        ("class A:\n    def __getattr__(self, name):\n        return self.other\nA().x", 3),
        ("class A:\n    def __repr__(self):\n        return f'{self}'\nprint(A())", 3),
        ("def f(x):\n    return sorted([x], key=f)\nf(1)", 2),
    ],
    ids=["setter", "in a microtask", "getattr", "repr", "sorted"],
)
def test_endless_recursion_gives_its_line(experiments, code, line):
    for _ in range(3):
        error = experiments.run("signal", code=code)["error"]
        assert error.startswith(f"Line {line}: RecursionError: calls are nested more than")
    experiments.take_errors()  # the browser has logged those that came from a callback
    assert experiments.run("signal", step=2)["paragraphs"] == ["0"] * 3


def test_a_misspelt_property_is_told_with_its_line(experiments):
    error = experiments.run("signal", code=STEP_4.replace("textContent", "textContnet"))["error"]
    assert error.startswith("Line 20: A paragraph has no property “textContnet”")
    assert error.endswith("Did you mean “textContent”?")
    assert experiments.run("signal", step=4)["error"] is None


def test_the_console_names_the_line_that_ran_last(experiments):
    page = experiments.page
    visit(page, "signal/build")
    for line in ("signal.value = 1", "signal.value = 2"):
        page.fill("#prompt", line)
        page.press("#prompt", "Enter")
        expect(page.locator("#signal-output")).to_have_text(f"Ran: {line}")
        expect(page.locator("#run-signal")).to_be_enabled()
