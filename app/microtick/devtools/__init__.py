"""Warnings for mistakes that leave a page quietly not working, and a profiler track. Private.

The loader starts them under `microtick serve` and in tests. A built app does not hold this package.
"""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from ..dom._internal import observe_views
from ..reactive._debug import observing
from ..reactive._internal import report_error
from . import _signal_as_value, _warnings
from ._changed_in_place import ChangedInPlace
from ._lost_changes import LostChanges
from ._templates import Templates
from ._unowned_effects import UnownedEffects
from ._unread_errors import UnreadErrors

_observing = ExitStack()


def start(show: Callable[[str], object], event_names: str) -> None:
    """`event_names` are the browser's, with spaces between them."""
    _warnings.outputs.append(show)
    _signal_as_value.start()
    observe_views(Templates(event_names.split()).check)
    ChangedInPlace().resume()
    for observer in (UnreadErrors(), LostChanges(), UnownedEffects()):
        _observing.enter_context(observing(observer))
    asyncio.get_event_loop().set_exception_handler(_report)


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio would only print the error of a task that nobody awaits."""
    if (error := context.get("exception")) is not None:
        report_error(error)
    else:
        loop.default_exception_handler(context)


def start_track(add: Callable[[float, float, str], object]) -> None:
    from ._profiler import Track

    _observing.enter_context(observing(Track(add)))
