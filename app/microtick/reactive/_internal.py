"""What microtick's other packages may use of this one, beyond its public names.

They may call the methods of these classes, and subclass `Owner`, `Watcher` and `ValueWatcher`. They
may read `_disposed` of any node, and a subclass may read its own `_owner` and `_children`. Every
other field stays in this package, and tests/reactive/test_private_fields.py checks that.

The devtools and the recorder have a second interface, `_debug.py`.
"""

from ._context import DeferredErrors, context_owner, defer_error, report_error, run_in_context
from ._entry_point import as_entry_point
from ._errors import describe, not_callable, not_synchronous
from ._flush import connect, rendering, scheduled_flush
from ._free import free_iteratively
from ._items import Item, MutableItems
from ._owner import OnDispose, Owner, current_owner, run_with_owner
from ._resource import Live, getter_for
from ._signal import mirror_to_attribute
from ._stamps import is_immutable, plain
from ._tasks import start_task
from ._value_watcher import ValueWatcher
from ._watcher import Watcher
from ._write_log import WriteLog

__all__ = [  # noqa: RUF022 - grouped by job
    # The tree of owners
    "Owner",
    "OnDispose",
    "current_owner",
    "run_with_owner",
    "context_owner",
    "run_in_context",
    "as_entry_point",
    "start_task",
    "free_iteratively",
    # Sources, and what watches them
    "Live",
    "getter_for",
    "Item",
    "MutableItems",
    "is_immutable",
    "plain",
    "Watcher",
    "ValueWatcher",
    "mirror_to_attribute",
    "WriteLog",
    # The flush
    "connect",
    "scheduled_flush",
    "rendering",
    # Errors
    "report_error",
    "defer_error",
    "DeferredErrors",
    "describe",
    "not_callable",
    "not_synchronous",
]
