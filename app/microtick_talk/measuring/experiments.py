"""Runs experiments, one at a time. A button, `microtick.run` and the claims table all come here.

An experiment is `async def name(run: Run, *, option=default) -> dict`. It returns plain JSON, and
draws nothing.
"""

import asyncio
import importlib
import inspect
import json
import traceback
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import js
from microtick import Computed, Signal, listen, loop
from microtick.timing import Progress, timer_resolution

from .. import contents, recorded
from ..session_storage import kept

Result = dict[str, Any]

STAGE_LIMIT_S = 15

# Name -> its chapter and its function, which is imported only when it is first run.
EXPERIMENTS = {
    "headline": "headline:headline",
    "talk-runs": "headline:talk_runs",
    "runtime": "runtime:runtime",
    "windows": "runtime:windows",
    "timers": "timers:timers",
    "loops": "loops:loops",
    "checkpoints": "loops:checkpoints",
    "signal": "signal:signal",
    "signal-costs": "signal:signal_costs",
    "schedulers": "schedulers:schedulers",
    "scaling": "schedulers:scaling",
    "callbacks": "callbacks:callbacks",
    "callbacks-await": "callbacks:awaiting",
    "callbacks-mistakes": "callbacks:mistakes",
    "claims": "claims:claims",
    "preflight": "claims:preflight",
    "lab": "lab:lab",
}


@dataclass(frozen=True)
class Run:
    """What an experiment is told about the run that it is part of."""

    quick: bool = False  # do the least that shows that it works
    progress: Progress = lambda fraction, text: None
    unseen: bool = False  # the pre-flight check: leave no trace on the page

    async def let_page_draw(self) -> None:
        """Let the page draw and notice Cancel. Call it between samples, outside the clock."""
        await loop.painted()


running: Signal[Runner | None] = Signal(None)
_runners: dict[str, Runner] = {}
# Held by an experiment or a figure's recording, since either would disturb the other.
thread = asyncio.Lock()
# Each experiment's result in the last pre-flight check, to show if it fails on stage.
rehearsed: Signal[dict[str, Result]] = kept("rehearsed", {}, resets=False)


def _find(name: str) -> Callable[..., Coroutine[Any, Any, Result]]:
    if not isinstance(name, str) or name not in EXPERIMENTS:
        raise ValueError(f"There is no experiment {name!r}. There are: {', '.join(EXPERIMENTS)}.")
    chapter, function = EXPERIMENTS[name].split(":")
    module = importlib.import_module(f"{contents.module_name(chapter)}.experiment")
    found: Callable[..., Coroutine[Any, Any, Result]] = getattr(module, function)
    return found


async def perform(name: str, run: Run, options: dict[str, Any]) -> Result:
    """The experiment's result, with the timer's resolution and whether the tab was hidden."""
    experiment = _find(name)
    known = list(inspect.signature(experiment).parameters)[1:]
    if unknown := sorted(set(options) - set(known)):
        raise ValueError(
            f"{name} has no option {unknown[0]!r}. It has: {', '.join(known) or 'none'}."
        )
    hidden = [js.document.hidden]
    stop = listen("document", "visibilitychange", lambda _: hidden.append(True))
    try:
        result = await experiment(run, **options)
    finally:
        stop()
    return {**result, "hidden": any(hidden), "timer_resolution_ms": timer_resolution()}


def explain(error: BaseException) -> str:
    """What the page says of an error. A fault, unlike bad input, also goes to the console."""
    if type(error) is ValueError:
        return str(error)
    js.console.error("".join(traceback.format_exception(error)))
    return f"{type(error).__name__}: {str(error).strip().partition('\n')[0]:.300}"


class _LastRun:
    """A click or a key that was made during a freeze is only delivered after it."""

    ended = 0.0


def is_free(at: float) -> bool:
    """Whether no experiment runs, and none ran at the time `at` of `performance.now()`."""
    return running.peek() is None and at >= _LastRun.ended


def note_freeze_ended() -> None:
    _LastRun.ended = js.performance.now()


class Runner:
    """Runs one experiment, and holds its progress and result. Get it from `runner_of(name)`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.result: Signal[Result | None] = kept(f"result.{name}", None)
        self.options: Signal[dict[str, Any] | None] = Signal(None)  # of the run under way
        self.error = Signal("")
        self.fraction = Signal(0.0)
        self.status = Signal("")
        self._on_stage = Signal(False)
        self._task: asyncio.Task[Result] | None = None
        self.fallback = Computed(self._fallback)
        # For a figure that collects several runs. A result that is only restored is not passed.
        self.on_result: Callable[[Result], object] = lambda _: None

    @property
    def live(self) -> Result | None:
        """The result that was measured in this browser, if there is one. A tracked read."""
        return self.fallback.value or self.result.value

    @property
    def shown(self) -> Result:
        """The live result, or else the recorded one. A tracked read."""
        return self.live or recorded.result(self.name)

    def _fallback(self) -> Result | None:
        """The pre-flight's result, if the demo has just failed on stage."""
        return rehearsed.value.get(self.name) if self._on_stage.value and self.error.value else None

    def start(self, **options: Any) -> None:
        """What a button does. While any experiment runs, it starts nothing."""
        if running.peek() is None:
            self._begin(options).add_done_callback(
                lambda task: task.cancelled() or task.exception()
            )

    def hold_to_stage_limit(self) -> None:
        """The run that has just started is a demo: it fails before it holds up the talk."""
        self._on_stage.value = True

    def _begin(self, options: dict[str, Any]) -> asyncio.Task[Result]:
        running.value = self
        self.options.value = dict(options)
        self.error.value, self._on_stage.value = "", False
        self._progress(0, "Starting")
        self._task = task = asyncio.Task(self._run(options))
        task.add_done_callback(self._finish)
        return task

    async def _run(self, options: dict[str, Any]) -> Result:
        quick = options.pop("quick", False)
        if quick not in (True, False, None):
            raise ValueError(f"quick must be true or false, not {quick!r:.60}.")
        run = Run(bool(quick), self._progress)
        limit = asyncio.timeout(STAGE_LIMIT_S - 0.5 if self._on_stage.peek() else None)
        try:
            async with limit, thread:
                await run.let_page_draw()
                return await perform(self.name, run, options)
        except TimeoutError:
            if limit.expired():
                raise ValueError(f"The demo was stopped after {STAGE_LIMIT_S} seconds.") from None
            raise

    def _progress(self, fraction: float, text: str) -> None:
        self.fraction.value = fraction
        self.status.value = text

    def _finish(self, task: asyncio.Task[Result]) -> None:
        self._task = None
        self.status.value = ""
        if task.cancelled():
            self.status.value = "Cancelled."
        elif (error := task.exception()) is not None:
            self.error.value = explain(error)
        else:
            self.result.value = task.result()
            self.on_result(task.result())
        self.options.value = running.value = None
        note_freeze_ended()

    def cancel(self) -> None:
        if self._task is not None:
            self._task.cancel()


def runner_of(name: str) -> Runner:
    if name not in _runners:
        _runners[name] = Runner(name)
    return _runners[name]


def stop_all() -> None:
    """Cancel what runs, and forget every message. Makes each runner, so that a reset reaches it."""
    for runner in map(runner_of, EXPERIMENTS):
        runner.cancel()
        runner.error.value = runner.status.value = ""


async def run_as_json(request: str, before: Callable[[str], None]) -> str:
    """Unlike a button, this waits for its turn. `before` gets the experiment's chapter."""
    name, options = json.loads(request)
    try:
        _find(name)
        if not isinstance(options, dict | None):
            raise ValueError(f"The options must be an object, not {options!r}.")
    except ValueError as error:
        return json.dumps({"error": str(error)})
    while running.peek() is not None:
        await asyncio.sleep(0.02)
    before(EXPERIMENTS[name].partition(":")[0])
    chosen = runner_of(name)
    task = chosen._begin(options or {})
    await asyncio.wait([task])
    await loop.next_task()  # so that the page shows the result when the caller gets it
    if task.cancelled() or task.exception():
        return json.dumps({"error": chosen.error.peek() or "The run was cancelled."})
    return json.dumps({"result": task.result()})
