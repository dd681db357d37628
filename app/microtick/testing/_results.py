"""Collects the tests' results, for pytest's summary and for the JSON file."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .. import __version__
from ..timing import environment

FORMAT = 1

_recorded: deque[dict[str, Any]] = deque(maxlen=10_000)  # outside pytest, nobody takes them


def add_result(figures: dict[str, Any], text: str) -> None:
    _recorded.append({"figures": figures, "text": text})


def take() -> list[dict[str, Any]]:
    taken = list(_recorded)
    _recorded.clear()
    return taken


def write_json(path: Path, results: Iterable[dict[str, Any]]) -> None:
    host = {key: value for key, value in environment().items() if key != "timer_resolution_ms"}
    record = {
        "format": FORMAT,
        "environment": host | {"microtick": __version__},
        "results": list(results),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record, indent=1), "utf-8")
