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
        # The Owner of any effect, binding, timer or scope that is created now.
        self.owner: Any = None
        # Advances with each change. A float, so that "valid for ever" compares on the fast path.
        self.clock = 1.0
        # The clock when something last read the graph. Later writes have been seen by nobody.
        self.last_read = 1.0
        # Numbers the watchers, counting down. So a sorted queue pops the oldest first, and an owner
        # before its children.
        self.order = 0
        # Above zero while a flush, a render or a paused reader is on the stack.
        self.busy = 0
        # True while a flush is known to be on its way.
        self.scheduled = False
        # The signals that were written, by id, while a WriteLog is recording.
        self.write_log: dict[int, object] | None = None
        # Installed by `connect`: these schedule a flush, send a patch, and show an uncaught error.
        self.schedule: Callable[[], bool] = lambda: False
        self.patch: Callable[[], None] = lambda: None
        self.report: Callable[[BaseException], None] = _print_error


state = State()

# Watchers whose sources may have changed, by when they run.
sync_queue: list[Any] = []
render_queue: list[Any] = []
effect_queue: list[Any] = []

# Errors of effects and clean-ups, deferred so that one does not stop the others.
errors: list[BaseException] = []

# Signals whose class is switched to a fast path (see _signal.py).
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
