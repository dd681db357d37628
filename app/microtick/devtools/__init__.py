"""Warnings for mistakes that leave a page quietly not working. Private.

The loader starts them under `microtick serve` and in tests. A built app does not hold this package.
"""

from collections.abc import Callable

from ..dom._internal import observe_views
from ..reactive._internal import observing
from . import _signal_as_value, _warnings
from ._changed_in_place import ChangedInPlace
from ._templates import Templates
from ._unread_errors import UnreadErrors

_observing = [observing(ChangedInPlace()), observing(UnreadErrors())]


def start(show: Callable[[str], object], event_names: str) -> None:
    """`event_names` are the browser's, with spaces between them."""
    _warnings.outputs.append(show)
    _signal_as_value.start()
    observe_views(Templates(event_names.split()).check)
    for block in _observing:
        block.__enter__()
