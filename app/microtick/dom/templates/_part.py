"""Part: one place in a template that takes a value."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...reactive._internal import Owner, current_owner, report_error

HOLE = "\0"  # marks a hole in a template's joined strings


class Part:
    """One place in a template that takes a value. It spans several holes if it has `pieces`."""

    __slots__ = (
        "encode",
        "expression",
        "format_structure",
        "hole",
        "index",
        "kind",
        "name",
        "node",
        "pieces",
        "state",
        "tag",
        "takes_any_string",
        "where",
    )

    # Set by its template, once all parts are known.
    index: int  # its number in a patch
    encode: Callable[[Any], object]
    expression: str  # of its first hole, as it was written
    takes_any_string: bool  # if so, a string needs no call of `encode`
    # Formats a dict or a list, for class and style.
    format_structure: Callable[[object], str] | None
    where: str
    # Set at the first render: the control's property that it sets, if the user can change that too.
    state: str

    def __init__(
        self, kind: int, node: int, hole: int, tag: str = "", name: str = "", value: str = HOLE
    ) -> None:
        self.kind = kind
        self.node = node  # the number in its marker
        self.hole = hole  # index of its first interpolation
        self.tag = tag
        self.name = name
        self.pieces = None if value == HOLE else value.split(HOLE)  # the text around the holes


def report_in(part: Part, error: BaseException, owner: Owner | None = None) -> None:
    note = f"In the template at {part.where}"
    if note not in getattr(error, "__notes__", ()):
        error.add_note(note)
    report_error(error, owner or current_owner())
