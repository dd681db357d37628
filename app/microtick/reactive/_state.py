"""What the whole graph shares. There is one graph, on one thread."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any


def _print_error(error: BaseException) -> None:
    sys.excepthook(type(error), error, error.__traceback__)


class State:
    """Slots, because a slot is stored twice as fast as a module's global."""

    __slots__ = (
        "busy",
        "clock",
        "last_read",
        "order",
        "owner",
        "patch",
        "reader",
        "report",
        "schedule",
        "scheduled",
        "write_log",
    )

    def __init__(self) -> None:
        # The computed or watcher that a read subscribes.
        self.reader: Any = None
        # The Owner that a new effect, binding, timer or scope will end with.
        self.owner: Any = None
        # Advances with each change. A float, so that "valid for ever" compares on the fast path.
        self.clock = 1.0
        # The clock when something last read the graph. Later writes have been seen by nobody.
        self.last_read = 1.0
        # Counts down, so a sorted queue pops its oldest watcher, and so an owner, first.
        self.order = 0
        # Above zero while a flush, a render or a paused reader is on the stack.
        self.busy = 0
        # True while a flush is known to be on its way.
        self.scheduled = False
        # The signals that were written, by id, while a WriteLog is recording.
        self.write_log: dict[int, object] | None = None
        # Handed in: ask for a flush and say whether it is sure to come, send a round's DOM
        # changes, show an error that nobody can catch.
        self.schedule: Callable[[], bool] = lambda: False
        self.patch: Callable[[], None] = lambda: None
        self.report: Callable[[BaseException], None] = _print_error


state = State()

# Watchers whose sources may have changed, by when they run.
sync_queue: list[Any] = []
render_queue: list[Any] = []
effect_queue: list[Any] = []

# Errors of effects and clean-ups, held so that one does not stop the others.
errors: list[BaseException] = []

# Signals that are on the bare-slot write path (see _signal.py).
bursts: list[Any] = []


def end_bursts() -> None:
    while bursts:
        bursts[-1]._end_burst()
        bursts.pop()


def begin_reading() -> None:
    """Declare that the graph is about to be read. The hottest callers inline this."""
    state.last_read = state.clock
    if bursts:
        end_bursts()


def take_errors(since: int) -> list[BaseException]:
    taken = errors[since:]
    del errors[since:]
    return taken
