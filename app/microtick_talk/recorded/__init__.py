"""The runs that the figures show until the reader runs their own. `npm run record` writes them.

NAME.json is `{"format": 1, "made": …, "result": …}` for the experiment of that name, and
pictures/NAME.json the same with a picture's `source` and `events` in each language as the result.
`made` has the `date`, the `browser`, the `processor` and the `cores`. node.json is the run of the
reads on Node and Go, in the format of `microtick bench --json`.
"""

import json
import pkgutil
from datetime import date
from functools import cache
from typing import Any

FORMAT = 1
# Each experiment that a figure or a claim shows, with the options of its recorded run.
EXPERIMENTS: dict[str, dict[str, object]] = {
    "headline": {"updates": 100_000, "watch_ms": 900},
    "headline-javascript": {"updates": 100_000, "language": "javascript"},
    "talk-runs": {},
    "runtime": {},
    "windows": {},
    "timers": {},
    "loops": {"ms": 2000},
    "checkpoints": {},
    "signal-costs": {},
    "schedulers": {},
    "scaling": {},
    "callbacks": {"reads": 300, "samples": 7},
    "callbacks-await": {},
    "callbacks-mistakes": {},
}


@cache
def load(name: str) -> dict[str, Any]:
    try:
        found: dict[str, Any] = json.loads(pkgutil.get_data(__package__, f"{name}.json") or b"")
    except OSError:
        raise ValueError(f"There is no recorded run of {name}. Run `npm run record`.") from None
    return found


def result(name: str) -> dict[str, Any]:
    found: dict[str, Any] = load(name)["result"]
    return found


def described(day: str, program: str, processor: str, cores: int) -> str:
    when = date.fromisoformat(day)
    return f"Recorded on {when.day} {when:%b %Y}: {program}, {processor}, {cores} cores."


def label(name: str) -> str:
    """When and where a run was recorded."""
    made = load(name)["made"]
    return described(made["date"], made["browser"], made["processor"], made["cores"])
