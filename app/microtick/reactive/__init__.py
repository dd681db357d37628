"""Signals, computeds, effects and scopes, in plain Python."""

from ._cleanup import on_cleanup
from ._computed import Computed
from ._effect import Effect
from ._errors import CycleError
from ._flush import flush
from ._graph import Readable
from ._owner import Scope, untracked
from ._resource import Resource
from ._selector import selector
from ._signal import Signal

__all__ = [
    "Computed",
    "CycleError",
    "Effect",
    "Readable",
    "Resource",
    "Scope",
    "Signal",
    "flush",
    "on_cleanup",
    "selector",
    "untracked",
]
