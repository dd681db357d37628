"""The tests of a browser_test_*.py file, as items of the host's pytest."""

from __future__ import annotations

import builtins
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from ._pages import problems_as_failures
from ._remote import Remote, Stopped

_REMOTE = pytest.StashKey[Remote]()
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


class BrowserFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        try:
            found = _remote(self.config).collect(self.path)
        except (Stopped, pytest.fail.Exception) as why:
            raise self.CollectError(str(why)) from None
        if found["outcome"] == "skipped":
            pytest.skip(found["text"], allow_module_level=True)
        if found["outcome"] == "failed":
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


class BrowserTest(pytest.Item):
    def __init__(self, *, test: dict[str, Any], **node: Any) -> None:
        super().__init__(**node)
        self._test = test
        self.next_in_page: pytest.Item | None = None  # which decides what fixtures are torn down
        for name in set(test["marks"]) - _DONE_IN_THE_PAGE:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", pytest.PytestUnknownMarkWarning)
                self.add_marker(name)

    def runtest(self) -> None:
        after = self.next_in_page
        following = after._test["id"] if isinstance(after, BrowserTest) else None
        try:
            result = _remote(self.config).run(self.path, self._test["id"], following)
        except Stopped as why:
            raise pytest.fail.Exception(str(why), pytrace=False) from None
        for title, content in result["sections"]:
            if title in ("stdout", "stderr"):  # for this pytest to capture, or to show under -s
                getattr(sys, title).write(content)
            else:
                self.add_report_section("call", title, content)
        if result["outcome"] == "failed":
            pytest.fail(result["text"], pytrace=False)
        _warn(self.config, result)
        if result["outcome"] == "xfailed":
            pytest.xfail(result["text"])
        if result["outcome"] == "skipped":
            raise pytest.skip.Exception(result["text"], _use_item_location=True)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._test["line"], ".".join(self._test["names"])
