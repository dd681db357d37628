"""`if flag:`, `name == "a"` and `f"{count}"`. Each gives what it always gave, and a warning."""

from __future__ import annotations

import re
import sys
from typing import Any

from ..reactive import Readable, Resource
from ._warnings import is_user_code, location_of, warn


def _warn(source: object, kind: str, message: str, *, on_line: str = "") -> None:
    frame = sys._getframe(2)
    if is_user_code(frame) and re.search(on_line, location_of(frame).source if on_line else ""):
        name = next(
            (
                n
                for scope in (frame.f_locals, frame.f_globals)
                for n, v in scope.items()
                if v is source
            ),
            "signal",
        )
        warn(location_of(frame), kind, message.format(name=name, kind=type(source).__name__))


_ALWAYS_TRUE = (
    "A {kind} is always true, whatever it holds. Write {name}.value, or `{name} is not None` to "
    "ask whether one was given."
)


def _bool(source: object) -> bool:
    _warn(source, "bool", _ALWAYS_TRUE)
    return True


def _eq(source: object, other: object) -> Any:
    if other is not None and not isinstance(other, (Readable, Resource)) and not callable(other):
        _warn(source, "eq", "A {kind} never equals a value. Compare {name}.value.")
    return True if source is other else NotImplemented


_FORMATTED = (
    "This formats the {kind} itself, not what it holds. Write {name}.value, or put {{{name}}} in a "
    "t-string, where it stays live."
)


def _format(source: object, spec: str) -> str:
    _warn(source, "text", _FORMATTED)
    return object.__format__(source, spec)


def _str(source: object) -> str:
    _warn(source, "text", _FORMATTED, on_line=r"\bstr\(|%s")  # print(signal) is a way to look at it
    return repr(source)


def start() -> None:
    members = {"__bool__": _bool, "__eq__": _eq, "__format__": _format, "__str__": _str}
    for kind in (Readable, Resource):
        for name, member in members.items():
            setattr(kind, name, member)
