"""What microtick's other packages may use of this one, beyond its public names.

They may call the methods of these classes, and subclass `Owner`, `Watcher` and `Follower`. They
may read `_ended` of any node, and a subclass may read its own `_owner` and `_children`. Every
other field stays in this package, and tests/reactive/test_private_fields.py checks that.

The devtools and the recorder have a second interface, `_debug.py`.
"""

from ._context import HeldErrors, call_at, current_place, hold_error, report
from ._errors import describe, not_callable, not_synchronous
from ._flush import connect, rendering, scheduled_flush
from ._free import release
from ._items import Item
from ._owner import OnEnd, Owner, call_as, current_owner
from ._resource import Live, reader_of
from ._signal import copy_on_write
from ._tasks import start_task
from ._value_watcher import Follower
from ._watcher import Watcher
from ._write_log import WriteLog

__all__ = [  # noqa: RUF022 - grouped by job
    # The tree of owners
    "Owner",
    "OnEnd",
    "current_owner",
    "call_as",
    "current_place",
    "call_at",
    "start_task",
    "release",
    # Sources, and what watches them
    "Live",
    "reader_of",
    "Item",
    "Watcher",
    "Follower",
    "copy_on_write",
    "WriteLog",
    # The flush
    "connect",
    "scheduled_flush",
    "rendering",
    # Errors
    "report",
    "hold_error",
    "HeldErrors",
    "describe",
    "not_callable",
    "not_synchronous",
]
