"""Which write woke which hole. A timing test sends this file to pages that hold no devtools."""

from __future__ import annotations

import json
import linecache
import sys
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import ExitStack
from itertools import islice
from types import CodeType, FrameType
from typing import Any

from microtick.dom._internal import describe_watcher
from microtick.reactive._debug import Observer, observing, reachable_watchers

_MAX_TARGETS = 1000  # kept for each line that writes
_MAX_SHOWN = 4
_APP = "/app/"
_LIBRARY_WRITERS = {
    "microtick.dom.forms._forms": "a bound control",
    "microtick.dom.bindings._bind": "a binding",
    "microtick.reactive._resource": "a Resource",
    "microtick.extras.windowed._rows": "scrolling",
}
LIBRARY = tuple(
    f"microtick.{name}."
    for name in "reactive bridge loop dom extras router storage workers devtools".split()
)


class Causes(Observer):
    """Records only the first write after a read, so a burst is not slowed."""

    def __init__(self) -> None:
        self._times: Counter[tuple[CodeType, int]] = Counter()
        self._found: dict[tuple[CodeType, int], tuple[str, dict[Any, None]]] = {}

    def waking(self, targets: Collection[Any]) -> None:
        frame = sys._getframe(1)
        while frame.f_back is not None and _is_intermediate(frame):
            frame = frame.f_back
        key = frame.f_code, frame.f_lasti
        self._times[key] += 1
        if key not in self._found:
            self._found[key] = _describe_writer(frame), {}
        woken = self._found[key][1]
        if len(woken) < _MAX_TARGETS:
            woken |= dict.fromkeys(islice(targets, _MAX_TARGETS))

    def take(self) -> list[dict[str, Any]]:
        """Each write with what it woke, the most frequent first."""
        causes = []
        for key, times in self._times.most_common():
            write, targets = self._found[key]
            kinds = Counter(
                describe_watcher(w).replace(_APP, "") for w in reachable_watchers(targets)
            )
            more = "+" if len(targets) >= _MAX_TARGETS else ""
            woke = [
                f"{what} ({n:,}{more} of them)" if n > 1 else what
                for what, n in kinds.most_common(_MAX_SHOWN)
            ]
            if len(kinds) > _MAX_SHOWN:
                woke.append(f"{len(kinds) - _MAX_SHOWN} more")
            causes.append({"write": write, "times": times, "woke": woke})
        self._times.clear()
        self._found.clear()
        return causes


def _is_intermediate(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__") or ""
    if module.startswith(LIBRARY):
        return module not in _LIBRARY_WRITERS
    return module == "contextlib"


def _describe_writer(frame: FrameType) -> str:
    module = frame.f_globals.get("__name__") or ""
    if module.startswith(LIBRARY):
        return _LIBRARY_WRITERS.get(module, "JavaScript")
    file, line = frame.f_code.co_filename, frame.f_lineno
    return f"{file.removeprefix(_APP)}:{line}  {linecache.getline(file, line).strip()}".strip()


def record_causes() -> Callable[[], str]:
    """Start recording. The returned function stops, and gives the causes as JSON."""
    causes, stack = Causes(), ExitStack()
    stack.enter_context(observing(causes))

    def stop() -> str:
        stack.close()
        return json.dumps(causes.take())

    return stop
