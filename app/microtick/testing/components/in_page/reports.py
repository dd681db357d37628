"""pytest's items and reports, as JSON for the host."""

from __future__ import annotations

import json
from pathlib import Path

import pytest

ROOT = Path("/project")  # pytest's root folder


def described(item: pytest.Item) -> dict[str, object]:
    chain = item.listchain()
    module = next(at for at, node in enumerate(chain) if isinstance(node, pytest.Module))
    return {
        "id": item.nodeid,
        "names": [node.name for node in chain[module + 1 :]],
        "line": item.location[1] or 0,
        "marks": [
            [mark.name, _plain(mark.args), _plain(mark.kwargs)] for mark in item.iter_markers()
        ],
    }


def _plain(value: object) -> object:
    """What can cross to the host: anything but JSON's own kinds goes as its repr."""
    return json.loads(json.dumps(value, default=repr, skipkeys=True))


def sections_of(report: pytest.CollectReport | pytest.TestReport) -> list[tuple[str, str]]:
    """Those of its own phase. Their titles are like "Captured stdout call"."""
    return [
        (title.split()[1], text)
        for title, text in report.sections
        if report.when == "collect" or title.endswith(f" {report.when}")
    ]


def phase_of(reports: list[pytest.TestReport], when: str) -> dict[str, object]:
    """How a test's setup, call or teardown went."""
    *subtests, report = (report for report in reports if report.when == when)
    failures = [text_of(report)] if report.failed else []
    failures += [
        f"{subtest.head_line}: {text_of(subtest)}" for subtest in subtests if subtest.failed
    ]
    phase = {
        "outcome": "failed" if failures else report.outcome,
        "text": "\n\n".join(failures) or text_of(report),
        "sections": sections_of(report),
        "duration": report.duration,
        "properties": [(str(name), str(value)) for name, value in report.user_properties],
    }
    if hasattr(report, "wasxfail") and not failures:
        phase |= {"outcome": "xpassed" if report.passed else "xfailed", "text": report.wasxfail}
    elif isinstance(report.longrepr, tuple):
        phase["skipped_at"] = (report.longrepr[0].removeprefix(f"{ROOT}/"), report.longrepr[1])
    return phase


def text_of(report: pytest.CollectReport | pytest.TestReport) -> str:
    if isinstance(report.longrepr, tuple):
        return report.longrepr[2].removeprefix("Skipped: ")
    crash = getattr(
        report.longrepr, "reprcrash", None
    )  # the first line is the host's short summary
    first = f"{crash.message.splitlines()[0]}\n\n" if crash and crash.message else ""
    whole = report.longreprtext.replace(f"../{ROOT.name}/", "").replace(f"{ROOT}/", "")
    text, hidden, _ = whole.partition("All traceback entries are hidden")
    return text if hidden or text.startswith(first) else first + whole
