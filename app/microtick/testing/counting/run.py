"""What one run of an action cost."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from ..explaining.costs import Site
from ..measuring.in_page import OWN_SCRIPTS
from ..measuring.record import Record
from ..measuring.timeline import LAYOUT, STYLE, label_of
from ..measuring.trace import Event
from .coverage import Coverage, Steps, is_pyodide

_MARKER, _PYTHON_MARK = f"{OWN_SCRIPTS}python.js", "microtick.python "
_FIGURES = {LAYOUT: "layouts", STYLE: "styled_elements"}


@dataclass
class Run:
    record: Record
    steps: dict[str, Steps]  # by the name of their figure
    # These follow from the trace, which is read when the visit ends.
    totals: dict[str, int] = field(default_factory=dict)
    forced: Steps = field(default_factory=Steps)  # a step is a layout
    unforced: Counter[str] = field(
        default_factory=Counter
    )  # how often a frame did each figure's work

    @property
    def acted_elsewhere(self) -> bool:
        record = self.record
        has_acted = record.actions or record.changes or self.steps["js_steps"].steps
        return not has_acted and record.cpu is not None and record.cpu.drove_another_page

    def parts(self, figure: str) -> Steps:
        return self.forced if figure == "layouts" else self.steps[figure]

    def read_trace(self, coverage: Coverage) -> None:
        if (cpu := self.record.cpu) is None:
            raise RuntimeError(f"count_work needs Chromium's trace, but {self.record.why_no_cpu}.")
        self.totals = {"layouts": cpu.layouts, "styled_elements": cpu.styled_elements}
        in_python = None
        for event in (event for task in cpu.tasks for event in task.inside):
            if (label := label_of(event)).startswith(_PYTHON_MARK):
                in_python = python_line(label.removeprefix(_PYTHON_MARK))
            elif event["name"] in _FIGURES:
                stack = event["args"].get("beginData", {}).get("stackTrace", [])
                line = _forced_by(stack, coverage, in_python)
                if line is None:
                    self.unforced[_FIGURES[event["name"]]] += 1
                elif event["name"] == LAYOUT:
                    self.forced.add(line, 0, 1)


def _forced_by(stack: list[Event], coverage: Coverage, in_python: Site | None) -> Site | None:
    """None for Playwright and the probe, which only bring forward what a frame would have done."""
    for frame in stack:
        if is_pyodide(frame["url"]):
            return in_python if in_python and stack[0]["url"] == _MARKER else Site("Python")
        if line := coverage.line_at(
            frame["scriptId"], frame["lineNumber"] - 1, frame["columnNumber"] - 1
        ):
            return line
    return None


def python_line(mark: str) -> Site | None:
    """From `line` of in_page/steps.py."""
    name, _, place = mark.partition("|")
    file, _, line = place.rpartition("|")
    return Site(name, file, int(line)) if mark else None
