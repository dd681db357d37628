"""`items.value.append(x)`, where the list is shown and no write follows."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from itertools import chain, islice
from operator import is_
from time import monotonic
from typing import Any

from ..dom._internal import renders
from ..reactive import Readable, Signal
from ..reactive._debug import (
    Observer,
    downstream_watchers,
    is_queued,
    is_watched,
    last_stamp,
    observing,
)
from ..reactive._internal import Item
from ._warnings import SourceLocation, later, location_of, user_frame, warn

_MAX_OBJECTS = 2000  # of a larger value, only so many and its length are compared
_MAX_LOCATIONS = 20
# After this many reads and copied objects in a row, the rest of the task runs at full speed.
_MAX_WORK = 6000
_WORK_OF_A_READ = 10
_MUTATION = re.compile(
    r"([\w.]+)\.value\b[^=]*?(\.(append|extend|insert|remove|pop\w*|clear|sort|reverse|add|discard"
    r"|update|setdefault|appendleft)\(|[\]\w] *[-+*/|]?=[^=])|\bdel +([\w.]+)\.value"
)


def _members(value: Any) -> Any:
    if isinstance(value, dict):
        return chain(value, value.values())
    if isinstance(value, (list, set, deque, tuple)):
        return value
    if hasattr(value, "__dataclass_fields__"):
        return [getattr(value, name, None) for name in value.__dataclass_fields__]
    is_plain = type(value).__module__ not in ("builtins", "pyodide.ffi") and not callable(value)
    if is_plain and not isinstance(value, Readable) and hasattr(value, "__dict__"):
        return [member for name, member in vars(value).items() if not name.startswith("_")]
    return None


def _contents(value: object) -> tuple[list[object], list[int]]:
    """The objects inside `value`, and the length of each container."""
    found, lengths = [value], []
    for member in found:
        if (inside := _members(member)) is not None:
            lengths.append(len(member) if isinstance(member, (dict, list, set, deque)) else 0)
            found += islice(inside, max(0, _MAX_OBJECTS - len(found)))
    return found, lengths


class ChangedInPlace(Observer):
    def __init__(self) -> None:
        # Where each signal was read in this task.
        self._locations: dict[int, dict[SourceLocation, None]] = {}
        self._observing = ExitStack()
        self._work = 0
        self._last_read = 0.0

    def resume(self) -> None:
        self._work = 0
        self._observing.enter_context(observing(self))

    def reading(self, signal: Readable[Any]) -> None:
        time = monotonic()
        self._work = _WORK_OF_A_READ + (self._work if time - self._last_read < 0.02 else 0)
        self._last_read = time
        if self._work > _MAX_WORK:
            self._observing.close()
            later(self.resume)
        if not is_watched(signal) or _members(signal.peek()) is None:
            return
        if (frame := user_frame()) is None:
            return
        if id(signal) not in self._locations:
            self._locations[id(signal)] = {}
            self._compare_later(signal)
        if len(locations := self._locations[id(signal)]) < _MAX_LOCATIONS:
            locations[location_of(frame)] = None

    def reading_item(self, item: Item) -> None:
        self.reading(item)

    def _compare_later(self, signal: Readable[Any]) -> None:
        objects, lengths = _contents(signal.peek())
        self._work += len(objects)
        showing = [watcher for watcher in downstream_watchers(signal) if renders(watcher)]
        follows = any(map(is_queued, showing))
        was_written = _watch_writes(signal)

        def compare() -> None:
            locations = list(self._locations.pop(id(signal)))
            if was_written() or follows or not showing:
                return
            now, lengths_now = _contents(signal.peek())
            if lengths != lengths_now or not all(map(is_, objects, now)):
                _warn(locations, of_row=isinstance(signal, Item))

        later(compare)


def _watch_writes(source: Readable[Any]) -> Callable[[], bool]:
    """A one-shot function that says whether `source` was written since, or its row removed."""
    if not isinstance(source, Signal):
        stamp = last_stamp(source)
        return lambda: last_stamp(source) is not stamp or not is_watched(source)
    writes: list[object] = []
    stop = source.subscribe(lambda new, _: writes.append(new))

    def was_written() -> bool:
        stop()
        return bool(writes)

    return was_written


def _warn(locations: list[SourceLocation], *, of_row: bool) -> None:
    matches = ((location, _MUTATION.search(location.source)) for location in locations)
    location, found = next((pair for pair in matches if pair[1]), (locations[0], None))
    name = (found[1] or found[4]) if found else "signal"
    advice = (
        "Change it inside `with items.mutate():`, where `items` is the signal of the whole list."
        if of_row
        else f"Change it inside `with {name}.mutate() as value:`, or assign a new value."
    )
    warn(
        location,
        "in place",
        f"{name}.value was changed in place, which a signal cannot see, so the page does not "
        f"follow. {advice}",
    )
