"""The tests of a browser_test_*.py file, as items of the host's pytest."""

from __future__ import annotations

import builtins
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ..browser.app_fixture import problems_as_failures
from .page import Remote, Stopped

_REMOTE = pytest.StashKey[Remote]()
_STREAMS = ("stdout", "stderr")
# The page's own pytest has acted on these.
_DONE_IN_THE_PAGE = {
    "skip",
    "skipif",
    "xfail",
    "parametrize",
    "usefixtures",
    "filterwarnings",
    "asyncio",
}


def _remote(config: pytest.Config) -> Remote:
    if _REMOTE not in config.stash:
        with problems_as_failures():
            config.stash[_REMOTE] = Remote(config)
        config.add_cleanup(config.stash[_REMOTE].close)
    return config.stash[_REMOTE]


def _warn(config: pytest.Config, answer: dict[str, Any]) -> None:
    """Give the page's Python warnings again, here."""
    for text, name, file, line in answer["warnings"]:
        kind = getattr(builtins, name, None) or getattr(pytest, name, None)
        if not (isinstance(kind, type) and issubclass(kind, Warning)):
            kind, text = UserWarning, f"{name}: {text}"
        here = config.rootpath / file
        warnings.warn_explicit(text, kind, str(here) if here.is_file() else file, line)


def _show(sections: list[tuple[str, str]]) -> None:
    """Print what the page printed, for this pytest to capture, or to show under -s."""
    for title, content in sections:
        if title in _STREAMS:
            getattr(sys, title).write(content)


class BrowserFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        try:
            found = _remote(self.config).collect(self.path)
        except (Stopped, pytest.fail.Exception) as why:
            if isinstance(why, Stopped):
                _show(list(why.output.items()))
            raise self.CollectError(str(why)) from None
        if found["outcome"] == "skipped":
            pytest.skip(found["text"], allow_module_level=True)
        if found["outcome"] == "failed":
            _show(found["sections"])
            raise self.CollectError(found["text"])
        _warn(self.config, found)
        return _nodes(self, found["tests"], 0)


class _Class(pytest.Collector):
    def __init__(self, *, tests: list[dict[str, Any]], depth: int, **node: Any) -> None:
        super().__init__(**node)
        self._tests, self._depth = tests, depth

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        return _nodes(self, self._tests, self._depth)


def _nodes(
    parent: pytest.Collector, tests: list[dict[str, Any]], depth: int
) -> Iterator[pytest.Item | pytest.Collector]:
    by_name: dict[str, list[dict[str, Any]]] = {}
    for test in tests:
        by_name.setdefault(test["names"][depth], []).append(test)
    for name, members in by_name.items():
        if len(members[0]["names"]) == depth + 1:
            yield BrowserTest.from_parent(parent, name=name, test=members[0])
        else:
            yield _Class.from_parent(parent, name=name, tests=members, depth=depth + 1)


def _until_stopped(why: Stopped) -> dict[str, Any]:
    """The phases that had ended, and the one that never did."""
    if "setup" not in why.phases:
        when = "setup"
    elif "call" not in why.phases and why.phases["setup"]["outcome"] == "passed":
        when = "call"
    else:
        when = "teardown"
    stopped = {"outcome": "failed", "text": str(why), "sections": list(why.output.items())}
    return why.phases | {when: stopped}


class BrowserTest(pytest.Item):
    """The page runs a test's three phases in one go. Each is then reported as the same one here."""

    def __init__(self, *, test: dict[str, Any], **node: Any) -> None:
        super().__init__(**node)
        self._test = test
        self._result: dict[str, Any] = {"phases": {}}
        self.next_in_page: pytest.Item | None = None  # which decides what fixtures are torn down
        for name, args, kwargs in test["marks"]:
            if name not in _DONE_IN_THE_PAGE:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore", pytest.PytestUnknownMarkWarning)
                    self.add_marker(getattr(pytest.mark, name).with_args(*args, **kwargs))

    def setup(self) -> None:
        self._result = {"phases": {}, "warnings": []}
        if self.config.getoption("setuponly", False):
            return
        after = self.next_in_page
        following = after._test["id"] if isinstance(after, BrowserTest) else None
        try:
            self._result = _remote(self.config).run(self.path, self._test["id"], following)
        except Stopped as why:
            self._result["phases"] = _until_stopped(why)
        self._replay("setup")

    def runtest(self) -> None:
        self._replay("call")

    def teardown(self) -> None:
        self._replay("teardown")

    def _replay(self, when: str) -> None:
        phases = self._result["phases"]
        if (phase := phases.get(when)) is None:
            return
        _show(phase["sections"])
        for title, content in phase["sections"]:
            if title not in _STREAMS:
                self.add_report_section(when, title, content)
        self.user_properties += [
            pair
            for pair in map(tuple, phase.get("properties", ()))
            if pair not in self.user_properties
        ]
        if when == ("call" if "call" in phases else "setup"):
            try:
                _remote(self.config).warn()
                _warn(self.config, self._result)
            except Warning as warning:  # under -W error
                if phase["outcome"] in ("passed", "xpassed"):
                    text = f"{type(warning).__name__}: {warning}"
                    raise pytest.fail.Exception(text, pytrace=False) from None
        if phase["outcome"] == "failed":
            pytest.fail(phase["text"], pytrace=False)
        if phase["outcome"] == "xfailed":
            pytest.xfail(phase["text"])
        if phase["outcome"] == "skipped":
            raise pytest.skip.Exception(phase["text"])

    def amend(self, report: pytest.TestReport) -> None:
        """Add what an exception cannot carry: the duration, an xpass, or a skip's line."""
        phase = self._result["phases"].get(report.when, {})
        report.duration = phase.get("duration", report.duration)
        if report.passed and phase.get("outcome") == "xpassed":
            report.wasxfail = phase["text"]
        if isinstance(report.longrepr, tuple) and phase.get("outcome") == "skipped":
            file, line = phase.get("skipped_at", ("", 0))
            if not (here := self.config.rootpath / file).is_file():
                here, line = self.path, self._test["line"] + 1
            report.longrepr = (str(here), line, report.longrepr[2])

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._test["line"], ".".join(self._test["names"])
