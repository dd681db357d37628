"""An effect that is made in a Computed or in a Resource's function, where nothing owns it."""

from __future__ import annotations

from ..reactive import Effect, Resource
from ..reactive._debug import Observer, is_computing
from ..reactive._internal import context_owner, current_owner
from ._warnings import location_of, user_frame, warn


class UnownedEffects(Observer):
    def creating(self, effect: Effect) -> None:
        if current_owner() is not None:
            return
        in_resource = isinstance(context_owner(), Resource)
        if (is_computing() or in_resource) and (frame := user_frame()) is not None:
            where = "a Computed" if is_computing() else "a Resource's function"
            warn(
                location_of(frame),
                "unowned",
                f"An effect that is made in {where} is never disposed, and each run adds another. "
                "Make it outside, or inside `with scope:` for a Scope that you dispose.",
            )
