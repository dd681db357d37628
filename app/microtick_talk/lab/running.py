"""Runs programs: a visitor's in a worker that is thrown away, and some puzzles on the page."""

import asyncio
import json
import random
from contextlib import ExitStack
from itertools import takewhile
from time import perf_counter
from typing import Any, TypedDict

import js
from microtick import Signal, import_js, listen, loop
from microtick.timing import Progress

from ..browser import sleep
from ..editing.paste_repair import clean
from ..figure import LANGUAGES
from ..figure.programs import starter, until
from .hints import hints
from .puzzles import Puzzle
from .recorder import Event, Replay, with_ready, worker
from .recorder.events import MAX_CHARACTERS, MAX_LINES

TIME_LIMIT_MS = 4_000  # of computing
WHOLE_LIMIT_MS = 60_000  # with waiting
_REPEATING_MS = 4_000  # no further run begins after this long
_OUT_OF_TIME = f"Stopped at the limit of {TIME_LIMIT_MS // 1000} seconds of computing."
_GOES_ON = "Node ends a program at its first uncaught error. A browser goes on, as the lab did."
_CLICK_WAIT_S = 60
_FRAME_MS = 17

# The button that a puzzle is waiting to have clicked.
button_to_click: Signal[Any] = Signal(None)
stop_waiting: Signal[Any] = Signal(None)  # a function, once a run has gone on for a while
_spares: list[Any] = []  # at most one promise of a Python worker, started and never used


class Outcome(TypedDict):
    output: list[str]
    error: str | None
    error_line: int | None
    notices: list[str]
    events: list[Event]


def outcome_of(events: list[Event]) -> Outcome:
    errors = [event for event in events if event["type"] == "error"]
    told = errors[:1] + [error for error in errors[1:] if error.get("limit")]
    return {
        "output": [str(event.get("text")) for event in events if event["type"] == "print"],
        "error": "\n".join(str(error.get("message")) for error in told) or None,
        "error_line": errors[0].get("line") if errors else None,
        "notices": list(
            dict.fromkeys(str(e.get("message")) for e in events if e["type"] == "notice")
        )[:5],
        "events": events,
    }


def _last_seen(events: list[Event]) -> tuple[str, int | None]:
    """What a program was doing when it was stopped, as far as the trace tells."""
    traced = list(takewhile(lambda event: event["type"] != "cut", events))
    lines = [event["line"] for event in traced if event["type"] == "line"]
    if not lines:
        return "", None
    last = Replay(traced).at(-1)
    for job in last.waiting.values():
        if job.kind == "interval":
            return f" The interval of line {job.line} was still set.", job.line
    if last.running is None and (waiting := last.queue("timer") + last.queue("frame")):
        return f" A callback from line {waiting[0].line} was still waiting.", waiting[0].line
    return f" It was last seen running line {lines[-1]}.", lines[-1]


def _read(answer: str, language: str) -> Outcome:
    told = json.loads(answer)
    events: list[Event] = told["events"]
    if told["ending"] != "done":
        reasons = {
            "timeout": _OUT_OF_TIME,
            "waited": f"Stopped at the limit of {WHOLE_LIMIT_MS // 1000} seconds.",
            "stopped": "You stopped it.",
            "crash": f"Stopped: the program crashed its interpreter ({told['detail']}).",
            "flood": "Stopped: the program flooded the page with messages.",
        }
        where, line = _last_seen(events)
        message = reasons[told["ending"]] + where
        now = (events[-1]["t"] if events else 0) + TIME_LIMIT_MS * (told["ending"] == "timeout")
        events.append({"type": "error", "t": now, "message": message, "line": line, "limit": True})
    if language == "python":
        return outcome_of(events)
    outcome = outcome_of(with_ready(events))
    kinds = [event["type"] for event in events]
    if "error" in kinds and "print" in kinds[kinds.index("error") :]:
        outcome["notices"].append(_GOES_ON)
    return outcome


async def _open_sandbox(language: str) -> Any:
    lab = await import_js("./js/lab.js")
    if language == "python":
        return lab.open(language, await worker.start())
    entry = await import_js("./js/lab/worker-entry.js")
    return lab.open(language, await loop.Promise.call(entry, "start"))


async def warm_up() -> None:
    """Start the Python for the next run, so that it need not be waited for."""
    if not _spares:
        _spares.append(loop.spawn(_open_sandbox("python")))
        await _spares[0]


async def in_worker(
    language: str, code: str, runs: int = 1, progress: Progress = lambda *_: None
) -> list[Outcome]:
    """The outcome of each run. Only the first is traced, and one that fails is the last."""
    source = clean(code) if language == "python" else code
    sandbox = await (_spares.pop() if language == "python" and _spares else _open_sandbox(language))
    began, ticking = 0.0, ExitStack()

    def tell() -> None:
        if (seconds := perf_counter() - began) > 1:
            stop_waiting.value = stop_waiting.peek() or sandbox.stop
            printed = f" Last printed: {sandbox.lastPrinted:.30}" * bool(sandbox.lastPrinted)
            limit = WHOLE_LIMIT_MS // 1000
            progress(seconds / limit, f"{seconds:.0f} s of at most {limit}.{printed}")

    try:
        start = json.loads(await loop.Promise.call(sandbox, "started"))
        if start["ending"] != "done":
            raise ValueError(f"The worker did not start: {start['detail'] or 'it took too long'}")
        outcomes: list[Outcome] = []
        limits = {"lines": MAX_LINES, "characters": MAX_CHARACTERS}
        end = perf_counter() + _REPEATING_MS / 1000
        ticking.callback(loop.set_interval(tell, 500).cancel)
        while True:
            began = perf_counter()
            request = json.dumps({"code": source, "trace": not outcomes, "limits": limits})
            outcomes.append(
                _read(
                    await loop.Promise.call(sandbox, "run", request, TIME_LIMIT_MS, WHOLE_LIMIT_MS),
                    language,
                )
            )
            if len(outcomes) == runs or outcomes[-1]["error"] or perf_counter() > end:
                outcomes[0]["notices"] += hints(language, code, outcomes[0]["error"])
                return outcomes
            await sleep(random.uniform(0, _FRAME_MS))  # or each would begin just after a frame
    finally:
        ticking.close()
        stop_waiting.value = None
        sandbox.close()


async def _real_click(button: Any) -> None:
    clicked = asyncio.Event()
    stop = listen(button, "click", lambda event: clicked.set() if event.isTrusted else None)
    button_to_click.value = button
    try:
        await asyncio.wait_for(clicked.wait(), _CLICK_WAIT_S)
    except TimeoutError:
        raise ValueError(f"Nobody clicked within {_CLICK_WAIT_S} seconds.") from None
    finally:
        button_to_click.value = None
        stop()


async def on_page(puzzle: Puzzle) -> list[Outcome]:
    """The outcomes in Python and in JavaScript. One real click serves both."""
    target = js.document.createElement("button")
    target.id, target.className, target.textContent = "lab-target", "primary", "Now click me"
    runs = []
    try:
        for language, source in zip(LANGUAGES, (puzzle.python, puzzle.javascript), strict=True):
            button = target if puzzle.real_click else js.document.createElement("button")
            runs.append((await starter(language))(source, {"button": button}))
            await until(runs[-1].is_idle)
        if puzzle.real_click:
            await _real_click(target)
            await until(lambda: all(run.is_idle() for run in runs))
    except TimeoutError:  # a hidden tab has no frames
        raise ValueError(_OUT_OF_TIME) from None
    finally:
        recordings = [run.stop() for run in runs]
    return [outcome_of(events) for events in recordings]
