"""Mistakes in a template: a handler that is called, a misspelled event, a value that goes stale."""

from __future__ import annotations

import ast
import difflib
import linecache
import re
from types import FrameType
from typing import Any

from ..dom._internal import ATTRIBUTE, EVENT, REF, ParsedTemplate, Part
from ._stale_values import StaleValues
from ._warnings import SourceLocation, user_frame, warn

# How other libraries write an event.
_FOREIGN = re.compile(r"(?:on:|on-|on_|@|v-on:|x-on:)([\w-]+)", re.I)
_OTHER_NAMES = {"doubleclick": "dblclick", "hover": "mouseenter", "press": "click", "tap": "click"}


def _parsed(hole: Any) -> ast.expr | None:
    try:
        return ast.parse(f"({getattr(hole, 'expression', '')})", mode="eval").body
    except SyntaxError:
        return None


def _locations(frame: FrameType, holes: tuple[Any, ...]) -> list[SourceLocation]:
    """The line of each hole, found in the source of the call. Without that, the call's own line."""
    file, first = frame.f_code.co_filename, frame.f_lineno
    last = list(frame.f_code.co_positions())[frame.f_lasti // 2][1] or first
    source = "".join(linecache.getlines(file)[first - 1 : last])
    locations, at = [], 0
    for hole in holes:
        written = re.compile(rf"{{\s*{re.escape(hole.expression.strip())}\s*[}}!:=]")
        if found := written.search(source, at):
            at = found.start() + 1
        locations.append(SourceLocation(file, first + source.count("\n", 0, at)))
    return locations


class Templates:
    def __init__(self, event_names: list[str]) -> None:
        self._events = event_names
        self._known: dict[
            ParsedTemplate, tuple[list[tuple[Part, SourceLocation]], StaleValues]
        ] = {}

    def check(self, template: ParsedTemplate, holes: tuple[Any, ...]) -> tuple[Any, ...]:
        if (frame := user_frame()) is None or not holes or not hasattr(holes[0], "expression"):
            return holes
        if template not in self._known:
            locations, expressions = _locations(frame, holes), list(map(_parsed, holes))
            calls = []
            for part in template.parts:
                self._check_name(part, locations[part.hole])
                if part.kind in (EVENT, REF) and _is_plain_call(expressions[part.hole]):
                    calls.append((part, locations[part.hole]))
            self._known[template] = calls, StaleValues(template, expressions, locations)
        calls, stale = self._known[template]
        for part, location in calls:
            if holes[part.hole].value is None:
                _warn_of_call(part, holes[part.hole].expression.strip(), location)
        return stale.watch(frame, holes)

    def _check_name(self, part: Part, location: SourceLocation) -> None:
        written = f"on{part.name}" if part.kind == EVENT else part.name
        foreign = _FOREIGN.fullmatch(written) if part.kind in (EVENT, ATTRIBUTE) else None
        if foreign:
            meant = foreign[1].lower()
        elif part.kind == EVENT and part.name.lower() not in self._events:
            # Any other name may be a custom event, and a custom element has many.
            name, cutoff = part.name.lower(), 0.88 if "-" in part.tag else 0.79
            near = difflib.get_close_matches(name, self._events, 3, cutoff)
            near += [event for event in self._events if sorted(event) == sorted(name)]
            near = [event for event in near if abs(len(event) - len(name)) < 2]
            if name.endswith("ed"):  # as custom events are named: "changed" is no slip for "change"
                near = [event for event in near if event.endswith("ed")]
            meant = _OTHER_NAMES.get(name) or next(iter(near), "")
        else:
            return
        if meant:
            warn(
                location,
                written,
                f"The browser has no {written}, and never calls this. Write on{meant}.",
            )


def _is_plain_call(expression: ast.expr | None) -> bool:
    """`add()`, and not a look-up such as `handlers.get(name)`, which may well give None."""
    return isinstance(expression, ast.Call) and not re.search(
        r"(^getattr|\.get|\.pop)$", ast.unparse(expression.func)
    )


def _warn_of_call(part: Part, call: str, location: SourceLocation) -> None:
    name = f"on{part.name}" if part.kind == EVENT else "ref"
    fixed = call.removesuffix("()") if call.endswith("()") else f"(lambda: {call})"
    warn(
        location,
        f"called {name}",
        f"{name}={{{call}}} calls the function now, and hands over None. Write {name}={{{fixed}}}.",
    )
