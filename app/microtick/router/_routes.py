"""routes: the view of the first pattern that the path matches."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from typing import Any
from urllib.parse import unquote
from weakref import WeakKeyDictionary

from ..dom import View
from ..dom._internal import ParsedTemplate, nodes_of, retry_boundaries_on, view_of
from ..reactive import Computed, Effect, Readable, Signal
from ..reactive._internal import current_owner, not_callable, run_with_owner
from ._location import address, history, segments_of

_PARAMETER = re.compile(r"\{([A-Za-z_]\w*)(?::(\w+))?\}")
_TYPES: dict[str, tuple[str, Callable[[str], object]]] = {
    "str": (r".+", str),
    "int": (r"-?[0-9]{1,100}", int),
    "float": (r"-?[0-9]{1,100}(\.[0-9]+)?([eE][-+]?[0-9]{1,3})?", float),
    "path": (r".+", str),
}
_NOT_FOUND = ParsedTemplate(("<h1>Not found</h1>",), [], "routes")
# For each hole that shows a route: the path that is left for the routes inside it.
_rests: WeakKeyDictionary[object, Readable[str]] = WeakKeyDictionary()
_path = Computed(lambda: address().partition("?")[0])


class _Route:
    def __init__(self, pattern: str, view: Callable[..., object]) -> None:
        if not isinstance(pattern, str) or not pattern.startswith("/"):
            raise ValueError(f'A route starts with "/", and this is {pattern!r:.80}')
        if not callable(view):
            raise not_callable(f"The route {pattern}", view)
        self._view = view
        self._parts: list[tuple[str, str]] = []  # a parameter's name and type, or a word and ""
        self.has_children = pattern.endswith("/*")
        for segment in segments_of(pattern.removesuffix("/*")):
            found = _PARAMETER.fullmatch(segment)
            name, kind = (found[1], found[2] or "str") if found else (segment, "")
            after_a_path = self._parts and self._parts[-1][1] == "path"
            if after_a_path or (kind not in _TYPES if found else "{" in segment or "}" in segment):
                raise ValueError(
                    f"The route {pattern} cannot have {segment}. A parameter is a whole segment: "
                    "{name}, {name:int}, {name:float}, or as the last one, {name:path}."
                )
            self._parts.append((name, kind))
        if self.has_children and self._parts and self._parts[-1][1] == "path":
            raise ValueError(f"The route {pattern} cannot have both a path parameter and a *.")
        self.names = [name for name, kind in self._parts if kind]
        signature = inspect.signature(view)
        self._by_name = set(self.names) <= signature.parameters.keys()
        try:
            self._call(signature.bind, self.names)
            given = {} if self._by_name else signature.bind(*self.names).arguments
            for parameter, name in given.items():
                if parameter in self.names and parameter != name:
                    raise TypeError(f"its parameter {parameter} would get the value of {name}")
        except TypeError as error:
            wanted = ", ".join(self.names) or "no arguments"
            raise TypeError(f"The view of {pattern} is called with {wanted}: {error}") from None

    def _call(self, fn: Callable[..., object], values: list[Any]) -> object:
        return fn(**dict(zip(self.names, values, strict=True))) if self._by_name else fn(*values)

    def show(self, parameters: list[Any]) -> object:
        return self._call(self._view, parameters)

    def rest_of(self, path: str) -> str:
        """What a `routes` inside this route's view is to match."""
        if not self.has_children:
            return path
        return re.sub(rf"^(/+[^/]+){{{len(self._parts)}}}", "", path) or "/"

    def match(self, path: str) -> list[object] | None:
        segments, count = segments_of(path), len(self._parts)
        if self.has_children:
            del segments[count:]
        if count and self._parts[-1][1] == "path" and len(segments) >= count:
            rest = re.sub(rf"^(/+[^/]+){{{count - 1}}}/", "", path)  # with its slashes as they are
            segments[count - 1 :] = [rest]
        if len(segments) != count:
            return None
        values = []
        for (name, kind), segment in zip(self._parts, map(unquote, segments), strict=True):
            if not re.fullmatch(_TYPES[kind][0] if kind else re.escape(name), segment, re.S):
                return None
            if kind:
                values.append(_TYPES[kind][1](segment))
        return None if inf in values or -inf in values else values


def routes(
    table: Mapping[str, Callable[..., object]], *, missing: Callable[[], object] | None = None
) -> View:
    """Each view is called when its route is entered, with a Readable for each parameter."""
    if not isinstance(table, Mapping):
        raise TypeError(f'routes needs a dict, as in {{"/": home}}, and got {table!r:.80}')
    if missing is not None and not callable(missing):
        raise not_callable("routes(missing=...)", missing)
    known = [_Route(pattern, view) for pattern, view in table.items()]
    not_found = missing or (lambda: View(_NOT_FOUND, ()))
    return view_of(lambda: run_with_owner(current_owner(), _outlet, known, not_found))


def _outlet(known: list[_Route], missing: Callable[[], object]) -> View:
    outlet = current_owner()
    outer = (_rests[above] for above in (outlet._ancestors() if outlet else ()) if above in _rests)
    path = next(outer, _path)
    retry_boundaries_on(address)

    @Computed
    def matched() -> tuple[_Route | None, list[object]]:
        now = path.value
        found = ((route, route.match(now)) for route in known)
        return next(((route, values) for route, values in found if values is not None), (None, []))

    entered = Computed(lambda: matched.value[0], equals=lambda old, new: old is new)

    built: Signal[_Route | None] = Signal(None)  # lags behind `entered` while a view redirects

    def content() -> View:
        built.value = route = entered.value
        if route is None:
            return view_of(run_with_owner(current_owner(), missing))
        last = [*matched.peek()[1], route.rest_of(path.peek())]

        def parameter(at: int) -> Any:
            now, values = matched.value
            if now is route:  # else it is being left, and keeps what it had
                last[:] = *values, route.rest_of(path.value)
            return last[at]

        *parameters, rest = [Computed(partial(parameter, at)) for at in range(len(last))]
        _rests[current_owner()] = rest
        return view_of(run_with_owner(current_owner(), route.show, parameters))

    @Computed
    def own_part() -> str:
        """A layout stays while its child changes, and leaves the focus to that child."""
        route, values = matched.value
        return f"{known.index(route)} {values}" if route and route.has_children else path.value

    first = [own_part.peek()]  # the initial page load keeps its focus and its scroll

    @Effect
    def after_navigation() -> None:
        if [own_part.value] != first and built.value is entered.value:
            first.clear()
            history.resetFocusAndScroll(nodes_of(outlet))

    return view_of(content)
