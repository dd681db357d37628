"""Collects the tests' results, for pytest's summary and for the JSON file."""

from __future__ import annotations

import platform
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ... import __version__
from ...timing import environment
from ..explaining.failure_text import timeline, writes
from ..explaining.hot_functions import cpu_costs
from ..judging.baseline import FORMAT
from ..judging.entry import Entry
from ..measuring.probe import Conditions
from ..measuring.record import Record

_recorded: deque[Entry] = deque(maxlen=10_000)  # outside pytest, nobody takes them


class Wanted:
    explanations = False  # a later run may compare any result of a file with its own


def checked_name(name: str | None) -> str | None:
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise ValueError(f"name must be some text, not {name!r}")
    return name


def heading(
    kind: str, name: str | None, page: Any, conditions: Conditions, record: Record | None = None
) -> dict[str, Any]:
    """What was measured, and how."""
    browser = page.context.browser
    return {
        "kind": kind,
        "name": name,
        "browser": browser and f"{browser.browser_type.name} {browser.version}",
        "cpu_slowdown": conditions.cpu_slowdown,
        "is_load": record is not None and record.is_load,
    }


def timed(profiled: Sequence[Record], shown: Record | None = None) -> dict[str, Any]:
    """What a report shows of a timed result: its timeline, and where its time and writes went."""
    shown = shown or profiled[-1]
    figures: dict[str, Any] = {"timeline": timeline(shown)}
    if Wanted.explanations:
        figures["functions"] = {"cpu_ms": [cost.as_row() for cost in cpu_costs(profiled)]}
        figures["explanation"] = list(writes(shown))
    return figures


def add_result(figures: dict[str, Any], lines: list[str]) -> Entry:
    _recorded.append(Entry(figures, lines))
    return _recorded[-1]


def _text(entry: Entry) -> str:
    lines = [*entry.lines, *entry.figures.get("undecided", ())]
    if name := entry.figures["name"]:
        lines = [f"{name}:", *(f"  {line}" for line in lines)]
    return "\n".join(lines)


def take() -> list[dict[str, Any]]:
    taken = [{"figures": entry.figures, "text": _text(entry)} for entry in _recorded]
    _recorded.clear()
    return taken


def as_file(results: Iterable[dict[str, Any]]) -> dict[str, Any]:
    host = {key: value for key, value in environment().items() if key != "timer_resolution_ms"}
    return {
        "format": FORMAT,
        "environment": host | {"processor": _processor(), "microtick": __version__},
        "results": list(results),
    }


def _processor() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True).strip()
        # A virtual machine may give many models one name, so the numbers are kept too.
        fields = r"^(?:model name|cpu family|model|CPU implementer|CPU part)\s*: (.*)"
        first = Path("/proc/cpuinfo").read_text().partition("\n\n")[0]
        return " ".join(reversed(re.findall(fields, first, re.MULTILINE)))
    return platform.processor()
