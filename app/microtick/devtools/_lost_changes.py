"""`items.value += [x]` on a signal that compares by identity."""

from __future__ import annotations

import re
from typing import Any

from ..reactive import Signal
from ..reactive._debug import Observer
from ._warnings import location_of, user_frame, warn

_IN_PLACE = re.compile(r"([\w.]+)\.value\s*(?:[-+*/%|&^@]|//|\*\*|<<|>>)=")


class LostChanges(Observer):
    def ignoring(self, signal: Signal[Any]) -> None:
        value, frame = signal.peek(), user_frame()
        is_mutable = type(value).__hash__ is None or hasattr(value, "__iadd__")
        if is_mutable and frame and (found := _IN_PLACE.search(location_of(frame).source)):
            warn(
                location_of(frame),
                "in place",
                f"{found[1]}.value was changed in place, which its `equals` cannot see, so nothing "
                f"follows. Change it inside `with {found[1]}.mutate() as value:`, or assign a new "
                "value.",
            )
