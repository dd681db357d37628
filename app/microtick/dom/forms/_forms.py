"""The holes of form controls: bind:value, bind:checked, bind:group, and one-way state.

_forms.js reads what the user has entered, and _controls.js writes a control's state.
"""

from __future__ import annotations

import json
from typing import Any

from ...reactive import Readable, Signal
from ...reactive._internal import Watcher
from .._codes import SET, SET_AGAIN
from ..instances._holes import Hole
from ..instances._instances import Instance
from ..patch._patch import emit, listeners
from ..values._encoders import COLLECTIONS, text
from ..values._live import current
from ._resets import resets


class FormHole(Hole):
    __slots__ = ()

    _update = Watcher._update

    def _run(self) -> None:
        value = self._start(self._part)
        emit((SET, self._owner._id, self._part.index, value))

    def _handle_event(self, payload: str) -> None:
        """Copy what the user entered into the signal."""
        signal: Signal[Any] = self._owner._holes[self._part.hole].value
        kind, _, written = payload.partition(":")
        entered: Any = written if kind == "text" else json.loads(written)
        value: Any = entered
        if kind == "number":
            value = _number(entered)
        elif kind == "choice":
            value = None if entered is None else _chosen(*entered)
        elif kind == "not chosen":  # a radio button after a reset
            value = None if text(signal.peek()) == entered[0] else signal.peek()
        elif kind == "choices":
            value = [_chosen(*choice) for choice in entered]
        elif kind == "toggle":
            checked, choice = entered
            value = [v for v in signal.peek() or () if text(v) != choice[0]]
            value += [_chosen(*choice)] if checked else []
        if kind in ("choices", "toggle") and type(signal.peek()) in COLLECTIONS:
            value = type(signal.peek())(value)
        try:
            if not resets.overrules(signal):
                signal.value = value
        finally:
            # Write back even if the signal's value is unchanged, because the control has changed,
            # and so has any radio button that it unchecked.
            FormHole._run_readers_again(signal)


class StateHole(Hole):
    """A control's state. The user can change it too, so an unchanged value may need a write."""

    __slots__ = ()

    _update = Watcher._update

    def _run(self) -> None:
        self._dispose_children()
        before = self._written
        value = self._start(self._part)
        if self._disposed:
            return
        notified = isinstance(self._owner._holes[self._part.hole].value, Readable)
        same = value == before and type(value) is type(before) and type(value) is not list
        emit(
            (SET_AGAIN if same and not notified else SET, self._owner._id, self._part.index, value)
        )


def _number(entered: str) -> float | None:
    if not entered:
        return None
    try:
        return int(entered)
    except ValueError:
        return float(entered)


def _chosen(value_text: str, instance_id: int, index: int) -> object:
    """The Python value behind an option or a radio button, if its `value` is one plain hole."""
    instance = listeners.get(instance_id)
    if isinstance(instance, Instance):
        part = instance._template.parts[index]
        hole = instance._holes[part.hole]
        if not (part.pieces or hole.format_spec or hole.conversion):
            return current(hole.value)
    return value_text
