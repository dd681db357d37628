"""html, raw and each. They only describe: nothing is rendered until a view reaches a hole."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from types import FrameType
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ...reactive import Readable, Signal
from ...reactive._internal import Live, getter_for, not_callable
from .._codes import EVENT, FORM
from ..values._encoders import Raw
from ._spreads import written_out
from ._templates import ParsedTemplate

if TYPE_CHECKING:
    from string.templatelib import Interpolation, Template

T = TypeVar("T")


class Array(Protocol):
    def __array__(self) -> Any: ...


class View:
    """A piece of page that can be put in a hole, or mounted. It may be used more than once."""

    __slots__ = ("__weakref__", "_holes", "_template")

    def __init__(
        self, parsed: ParsedTemplate, holes: tuple[Interpolation[Any] | BareValue, ...]
    ) -> None:
        self._template = parsed
        self._holes = holes

    def __repr__(self) -> str:
        return f"<view of the template at {self._template.where}>"


class BareValue:
    """Acts as a t-string's Interpolation, for a value that is not in a t-string."""

    __slots__ = ("value",)

    conversion = None
    format_spec = ""

    def __init__(self, value: object) -> None:
        self.value = value


_ONE_HOLE = ParsedTemplate(("", ""), ["value"], "a hole")

# Each line that calls `html` has a template of its own, so that an error names that line. Finding
# a line's number is slow, so the one that last had these strings is tried first.
_parsed: dict[tuple[tuple[str, ...], str], ParsedTemplate] = {}
_latest: dict[tuple[str, ...], ParsedTemplate] = {}


def is_view(value: object) -> bool:
    return isinstance(value, (View, Raw)) or hasattr(type(value), "interpolations")


def view_of(value: object) -> View:
    """A view that is one hole, holding `value`."""
    return View(_ONE_HOLE, (BareValue(value),))


def html(template: Template) -> View:
    """A view of a t-string. Its static text is markup; its values never are."""
    caller = sys._getframe(1)
    try:
        parsed = _latest[template.strings]
    except (KeyError, AttributeError):
        parsed = None
    if parsed is None or parsed.call != caller.f_lasti or parsed.code is not caller.f_code:
        parsed = _find_or_parse(template, caller)
    if parsed.spreads:
        template, parsed = written_out(template, parsed)
    holes = template.interpolations
    for part in parsed.checked:
        value = holes[part.hole].value
        if part.kind == FORM:
            if not isinstance(value, Signal):
                raise TypeError(
                    f"bind:{part.name} writes back, so it needs a Signal, and got {value!r:.80}"
                )
        elif not callable(value) and value is not None:
            raise not_callable(f"on{part.name}" if part.kind == EVENT else "ref", value)
    return View(parsed, holes)


def _find_or_parse(template: Template, caller: FrameType) -> ParsedTemplate:
    if not hasattr(template, "interpolations"):
        raise TypeError(
            f'html needs a t-string, as in html(t"<p>{{name}}</p>"), and got '
            f"{type(template).__name__} {template!r:.60}. In a plain string or an f-string the "
            "values are already mixed with the markup."
        )
    where = f"{caller.f_code.co_filename}:{caller.f_lineno}"
    parsed = _parsed.get((template.strings, where))
    if parsed is None:
        names = [hole.expression for hole in template.interpolations]
        parsed = _parsed[template.strings, where] = ParsedTemplate(template.strings, names, where)
    parsed.code, parsed.call = caller.f_code, caller.f_lasti
    _latest[template.strings] = parsed
    return parsed


def raw(markup: str) -> Raw:
    """Markup to be parsed as HTML. Never give it text that a user could have written."""
    if not isinstance(markup, str):
        raise TypeError(
            f"raw needs a string, and got {type(markup).__name__} {markup!r:.60}. "
            "For live markup, put lambda: raw(signal.value) in the hole."
        )
    return Raw(markup)


class Each(View):
    """A keyed list, as `each` describes it."""

    __slots__ = ("equals", "key", "read", "row")

    def __init__(
        self,
        read: Callable[[], Any],
        row: Callable[[Any], object],
        key: Callable[[Any], object] | None,
        equals: Callable[[Any, Any], bool] | None,
    ) -> None:
        self.read = read
        self.row = row
        self.key = key
        self.equals = equals

    def __repr__(self) -> str:
        return f"<each of {self.row!r}>"


def each(
    source: Live[Iterable[T] | None] | Sequence[T] | Array,
    row: Callable[[Readable[T]], object],
    *,
    key: Callable[[T], object] | None = None,
    equals: Callable[[T, T], bool] | None = None,
) -> View:
    """One row for each key. `row` runs once per key, with a read-only signal of its item."""
    for what, fn in (("each's row", row), ("each(key=...)", key), ("each(equals=...)", equals)):
        if not callable(fn) and (fn is not None or fn is row):
            raise not_callable(what, fn)
    return Each(reader_of_items(source, "each"), row, key, equals)


def reader_of_items(source: Any, what: str) -> Callable[[], Any]:
    """A function that reads a list's source, which is live, or a fixed sequence or array."""
    is_sequence = isinstance(source, Sequence) and not isinstance(source, (str, bytes))
    if is_sequence or hasattr(type(source), "__array__"):
        return lambda: source
    return getter_for(source, f"The source of {what}")
