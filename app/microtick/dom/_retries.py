"""Lets a view tell the error boundaries around it what would give it a new chance."""

from __future__ import annotations

from collections.abc import Callable
from weakref import WeakKeyDictionary

from ..reactive._internal import Owner, current_owner

# For each boundary's node: tracked reads. When one changes, a boundary that has failed retries.
retry_triggers: WeakKeyDictionary[Owner, set[Callable[[], object]]] = WeakKeyDictionary()


def retry_boundaries_on(read: Callable[[], object]) -> None:
    owner = current_owner()
    for above in owner._ancestors() if owner else ():
        if above in retry_triggers:
            retry_triggers[above].add(read)
