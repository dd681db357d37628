"""What a run ends with: the results file, the comparison with a baseline, and the report."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any

import pytest

from ...build.problems import Problem
from ..judging.baseline import changes, read
from ..judging.counts import WORSE
from .baseline_report import html, lines, markdown
from .results import as_file


class Outputs:
    def __init__(self, results: Path | None, baseline: Path | None, report: Path | None) -> None:
        """The baseline is read now, so a bad one costs no run, and a run may overwrite it."""
        self._results, self._report = (path and path.absolute() for path in (results, report))
        for path in filter(None, (results, report)):
            if path.is_dir():
                raise pytest.UsageError(f"microtick: {path} is a folder. Name a file to write.")
        try:
            self._baseline = None if baseline is None else read(baseline)
        except Problem as problem:
            raise pytest.UsageError(f"microtick: {problem}") from None
        self.lines: list[str] = []

    def write(self, results: list[dict[str, Any]], errors: dict[str, str]) -> str:
        """Returns why the baseline fails the run, or "" if it does not."""
        now = as_file(results)
        if self._results:
            _save(self._results, _as_json(now))
        found = changes(self._baseline, now, errors)
        if self._baseline:
            self.lines += lines(found)
        if self._report:
            is_html = self._report.suffix.lower() == ".html"
            _save(self._report, (html if is_html else markdown)(found))
            self.lines.append(f"The report is in {self._report}")
        if any(change.group == WORSE for change in found):
            return "it is worse than the baseline."
        if self._baseline and results and not any(each.old and each.new for each in found):
            own, theirs = (
                next(each.title for each in found if each.new),
                next(each.title for each in found if each.old),
            )
            return (
                f"none of its results is in the baseline. It has “{own}”, and the baseline "
                f"“{theirs}”. If the folders differ, write each option as --name=PATH: a separate "
                "PATH can move pytest's root folder."
            )
        return ""


def _as_json(results: dict[str, Any]) -> str:
    """With each flat list on one line, so that a committed file's diff has a line per function."""
    flat_list = r'\[(?:\n +(?:"[^\n]*|[-\w][^\n]*))+\n +\]'
    text = json.dumps(results, indent=1)
    return re.sub(flat_list, lambda found: json.dumps(json.loads(found[0])), text) + "\n"


def _save(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
