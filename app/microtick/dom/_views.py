"""html, raw and each. They only describe: nothing is rendered until a view reaches a hole."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ..reactive import Readable, Signal
from ..reactive._errors import not_callable
from ..reactive._resource import Live, reader_of
from ._markup import ATTRIBUTE, EVENT, FORM, PROPERTY, Part, Scanner
from ._patch import new_id, page
from ._values import Encoder, Raw, attribute_encoder, property_encoder, text

if TYPE_CHECKING:
    from string.templatelib import Interpolation, Template

T = TypeVar("T")

# A name needs its semicolon, or the "&copy=" and "&region=" of a query string would be characters.
_REFERENCE = re.compile(r"&#\w+;?|&(\w+;)")


class Plan:
    """What all views with the same static strings share."""

    __slots__ = ("blanks", "checked", "id", "listens", "markup", "parts", "where", "written")

    def __init__(self, strings: tuple[str, ...], names: list[str], where: str) -> None:
        scanner = Scanner(strings, names, where)
        self.markup = scanner.scan()
        self.where = where
        self.id = 0  # until the browser has parsed it
        # Parts that carry a value come first. A control's own comes after those that bound it.
        self.parts = sorted(scanner.parts, key=lambda p: (max(p.kind, PROPERTY), p.name == "value"))
        for part in self.parts:
            if part.pieces and any("&" in piece for piece in part.pieces):
                part.pieces = [_REFERENCE.sub(_character, piece) for piece in part.pieces]
        self.written = [
            (index, part, _encoder(part))
            for index, part in enumerate(self.parts)
            if part.kind <= FORM
        ]
        self.blanks = (None,) * len(self.written)
        self.checked = [part for part in self.parts if part.kind >= FORM]
        # A form looks up the instance of a chosen option, to find the value that it spells.
        self.listens = bool(self.checked) or any(part.name == "value" for part in self.parts)

    def define(self) -> int:
        """Have the browser parse the markup, and return the number that it is cloned by."""
        number = new_id()
        parts = [(part.kind, part.node, part.name) for part in self.parts]
        problem = page.define(json.dumps([number, self.markup, parts, self.where]))
        if problem:
            raise ValueError(f"In the template at {self.where}: {problem}.")
        self.id = number
        return number


def _character(reference: re.Match[str]) -> str:
    from html import entities, unescape

    return (
        entities.html5.get(reference[1], reference[0]) if reference[1] else unescape(reference[0])
    )


def _encoder(part: Part) -> Encoder:
    if part.kind == ATTRIBUTE:
        return attribute_encoder(part.tag, part.name)
    if part.kind == PROPERTY:
        return property_encoder(part.tag, part.name)
    return text


class View:
    """A piece of page that can be put in a hole, or mounted. It may be used more than once."""

    __slots__ = ("_holes", "_plan")

    def __init__(self, plan: Plan, holes: tuple[Interpolation[Any] | Lone, ...]) -> None:
        self._plan = plan
        self._holes = holes

    def __repr__(self) -> str:
        return f"<view of the template at {self._plan.where}>"


class Lone:
    """Stands in for the interpolation of a value that is in no t-string."""

    __slots__ = ("value",)

    conversion = None
    format_spec = ""

    def __init__(self, value: object) -> None:
        self.value = value


_LONE_PLAN = Plan(("", ""), ["value"], "a hole")

_plans: dict[tuple[str, ...], Plan] = {}


def view_of(value: object) -> View:
    """A view that is one hole, holding `value`."""
    return View(_LONE_PLAN, (Lone(value),))


def html(template: Template) -> View:
    """A view of a t-string. Its static text is markup; its values never are."""
    try:
        plan = _plans[template.strings]
    except (KeyError, AttributeError):
        plan = None
    if plan is None:
        plan = _plan_for(template)
    holes = template.interpolations
    for part in plan.checked:
        value = holes[part.hole].value
        if part.kind == FORM:
            if not isinstance(value, Signal):
                raise TypeError(
                    f"bind:{part.name} writes back, so it needs a Signal, and got {value!r:.80}"
                )
        elif not callable(value) and value is not None:
            raise not_callable(f"on{part.name}" if part.kind == EVENT else "ref", value)
    return View(plan, holes)


def _plan_for(template: Template) -> Plan:
    if not hasattr(template, "interpolations"):
        raise TypeError(
            f'html needs a t-string, as in html(t"<p>{{name}}</p>"), and got '
            f"{type(template).__name__} {template!r:.60}. In a plain string or an f-string the "
            "values are already mixed with the markup."
        )
    frame = sys._getframe(2)
    where = f"{frame.f_code.co_filename}:{frame.f_lineno}"
    plan = Plan(template.strings, [hole.expression for hole in template.interpolations], where)
    _plans[template.strings] = plan
    return plan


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
    source: Live[Iterable[T] | None] | list[T] | tuple[T, ...] | range,
    row: Callable[[Readable[T]], object],
    *,
    key: Callable[[T], object] | None = None,
    equals: Callable[[T, T], bool] | None = None,
) -> View:
    """One row for each key. `row` runs once per key, with a read-only signal of its item."""
    for what, fn in (("each's row", row), ("each(key=...)", key), ("each(equals=...)", equals)):
        if not callable(fn) and (fn is not None or fn is row):
            raise not_callable(what, fn)
    if isinstance(source, (list, tuple, range)):
        return Each(lambda: source, row, key, equals)
    return Each(reader_of(source, "The source of each"), row, key, equals)
