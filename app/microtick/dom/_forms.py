"""bind:value, bind:checked and bind:group: the Python half. _forms.js guards the typing."""

from __future__ import annotations

import json
from typing import Any

from ..reactive import Signal
from ..reactive._graph import mark
from ._instances import Hole, Instance, _encoded, current
from ._patch import SET, listeners, ops
from ._values import text

_COLLECTIONS = (list, tuple, set, frozenset)


class FormHole(Hole):
    __slots__ = ("_signal",)

    def __init__(self, signal: Signal[Any], *where: Any) -> None:
        super().__init__(signal, *where)
        self._signal = signal

    def _render(self) -> object:
        value = self._read()
        checked = self._plan.parts[self._index].name == "checked"
        return _encoded(value, bool if checked else _shown, self._plan)

    def _run(self) -> None:
        ops.extend((SET, self._instance, self._index, self._render()))

    def _take(self, payload: str) -> None:
        """Copy what the user entered into the signal."""
        kind, entered = json.loads(payload)
        value: Any = entered
        if kind == "number":
            value = _number(entered)
        elif kind == "choice":
            value = None if entered is None else _chosen(*entered)
        elif kind == "choices":
            value = [_chosen(*choice) for choice in entered]
        elif kind == "toggle":
            checked, choice = entered
            value = [v for v in self._signal.peek() or () if text(v) != choice[0]]
            value += [_chosen(*choice)] if checked else []
        if kind in ("choices", "toggle") and type(self._signal.peek()) in _COLLECTIONS:
            value = type(self._signal.peek())(value)
        try:
            self._signal.value = value
        finally:
            # Write back even if the signal ends where it began: the control has not, and nor
            # has the radio button that it unchecked.
            controls = [hole for hole in self._signal._targets or () if type(hole) is FormHole]
            for hole in controls:
                hole._edges[1] = None
            mark(controls)


def _shown(value: object) -> object:
    if isinstance(value, _COLLECTIONS):
        return {"all": [text(member) for member in value]}
    return None if value is None else text(value)


def _number(entered: str) -> float | None:
    if not entered:
        return None
    try:
        return int(entered)
    except ValueError:
        return float(entered)


def _chosen(spelled: str, instance_id: int, index: int) -> object:
    """The Python value behind an option or a radio button, if its `value` is one plain hole."""
    instance = listeners.get(instance_id)
    if isinstance(instance, Instance):
        part = instance._plan.parts[index]
        hole = instance._holes[part.hole]
        if not (part.pieces or hole.format_spec or hole.conversion):
            return current(hole.value)
    return spelled
