"""All that microtick's other packages may use of this one, beyond its public names.

Of a node of the tree they may read `_owner`, `_ended` and `_children`, call the methods of `Owner`
and `Watcher`, and define what `Watcher` and `Follower` leave to a subclass. The graph's own fields
stay in this package.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ._errors import describe, not_callable, not_synchronous, raise_all
from ._flush import scheduled_flush
from ._inspecting import (
    is_queued,
    is_tracking,
    is_watched,
    last_stamp,
    name_of,
    signals_behind,
    signals_of,
    watchers_among,
    watchers_below,
)
from ._items import Item, write_items
from ._observing import Observer, observing
from ._owner import OnEnd, Owner, call_as, call_inside, end_all
from ._places import call_at, catchers, current_place, is_caught, report_at, upwards
from ._release import release
from ._resource import Live, reader_of
from ._signal import copy_on_write, is_plain_signal
from ._state import errors, render_queue, state, sync_queue, take_errors
from ._tasks import start_task
from ._value_watcher import Follower
from ._watcher import Watcher, watchers_of

__all__ = [
    "Follower",
    "HeldErrors",
    "Item",
    "Live",
    "Observer",
    "OnEnd",
    "Owner",
    "Watcher",
    "call_as",
    "call_at",
    "call_inside",
    "catchers",
    "connect",
    "copy_on_write",
    "current_owner",
    "current_place",
    "describe",
    "end_all",
    "hold_error",
    "is_caught",
    "is_plain_signal",
    "is_queued",
    "is_tracking",
    "is_watched",
    "last_stamp",
    "name_of",
    "not_callable",
    "not_synchronous",
    "observing",
    "reader_of",
    "release",
    "render_queue",
    "rendering",
    "report",
    "report_at",
    "reporting_to",
    "scheduled_flush",
    "signals_behind",
    "signals_of",
    "start_task",
    "sync_queue",
    "upwards",
    "watchers_among",
    "watchers_below",
    "watchers_of",
    "write_items",
]


def connect(
    *,
    schedule: Callable[[], bool] | None = None,
    patch: Callable[[], None] | None = None,
    report: Callable[[BaseException], None] | None = None,
) -> None:
    """Hand in how a flush is asked for, how a round's changes are sent, or how errors are shown.

    `schedule` arranges a call of `scheduled_flush`, and returns whether that is sure to come.
    """
    state.schedule = schedule or state.schedule
    state.patch = patch or state.patch
    state.report = report or state.report


def current_owner() -> Owner | None:
    owner: Owner | None = state.owner
    return owner


def report(error: BaseException) -> None:
    """Show an error that has no caller to be raised in."""
    state.report(error)


@contextmanager
def reporting_to(handler: Callable[[BaseException], None]) -> Iterator[None]:
    before, state.report = state.report, handler
    try:
        yield
    finally:
        state.report = before


@contextmanager
def rendering() -> Iterator[None]:
    """A render outside a flush. As in one, `flush()` does nothing meanwhile."""
    state.busy += 1
    try:
        yield
    finally:
        state.busy -= 1


def hold_error(error: BaseException) -> None:
    """Keep an error for the flush or the mount under way, which raises it when it is done."""
    errors.append(error)


class HeldErrors:
    """The errors that are held from now on."""

    def __init__(self) -> None:
        self._since = len(errors)

    def raise_all(self, what: str) -> None:
        raise_all(take_errors(self._since), what)

    def report_all(self) -> None:
        for error in take_errors(self._since):
            state.report(error)
