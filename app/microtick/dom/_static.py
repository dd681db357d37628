"""A view as HTML text, as it would first look. The talk's build uses it, where there is no DOM."""

from __future__ import annotations

import re
from html import escape
from typing import Any

from ..reactive._internal import Item
from ._codes import ATTRIBUTE, CHILD, FORM, PROPERTY
from .instances._holes import text_formatter
from .templates._part import Part
from .templates._views import Each, View, html, is_view
from .values._collections import members_of, to_list
from .values._encoders import Raw, text
from .values._live import current, is_live
from .values._styling import STRUCTURED

_MARKER = re.compile(r'<!--microtick:(\d+)-->| data-microtick="(\d+)">')
# What the scanner adds for the browser's parser.
_FOR_THE_PARSER = re.compile(
    r"(?s)<template data-microtick-root>(.*?)</template>|data-microtick-(?=style)"
)
_FLAGS = ("checked", "selected", "open", "disabled", "hidden")


def as_markup(content: Any) -> str:
    """Handlers and refs are left out, and so is a property that no attribute stands for."""
    while is_live(content):
        content = current(content)
    if hasattr(content, "interpolations"):
        content = html(content)
    if isinstance(content, Raw):
        return content.markup
    if isinstance(content, Each):
        rows = to_list(content.read() or ())
        return "".join(as_markup(content.row(Item(value, None))) for value in rows)
    if isinstance(content, View):
        return _view(content)
    members = None if isinstance(content, str) else members_of(content, is_view)
    return escape(text(content), False) if members is None else "".join(map(as_markup, members))


def _view(view: View) -> str:
    def fill(marker: re.Match[str]) -> str:
        node = int(marker[1] or marker[2])
        values = {p: _value(p, view._holes) for p in view._template.written if p.node == node}
        if marker[1]:
            return "".join(map(as_markup, values.values()))
        tag = marker.string[marker.string.rindex("<", 0, marker.start()) : marker.start()]
        return _rest_of_tag(tag, values)

    return _MARKER.sub(fill, _FOR_THE_PARSER.sub(lambda m: m[1] or "", view._template.markup))


def _value(part: Part, holes: tuple[Any, ...]) -> Any:
    hole = holes[part.hole]
    if part.kind != FORM and (part.pieces or hole.format_spec or hole.conversion):
        return text_formatter(part, holes)()
    if part.kind == CHILD:
        return hole.value
    value = current(current(hole.value))
    spell = part.format_structure
    return spell(value) if spell and isinstance(value, STRUCTURED) else value


def _rest_of_tag(tag: str, values: dict[Part, Any]) -> str:
    attributes: dict[str, object] = {}
    inside = ""
    for part, value in values.items():
        if part.kind == ATTRIBUTE:
            attributes[part.name] = part.encode(value)
        elif part.name == "group":
            own = attributes.get("value") or "".join(re.findall(r' value="([^"]*)"', tag))
            attributes["checked"] = "" if text(value) == own else None
        elif part.name in _FLAGS:
            attributes[part.name] = "" if value else None
        elif part.tag == "textarea" or (part.kind, part.name) == (PROPERTY, "textContent"):
            inside = escape(text(value))
        elif part.name == "value":
            attributes["value"] = text(value)
    written = (
        f' {n}="{escape(str(value))}"' for n, value in attributes.items() if value is not None
    )
    return f"{''.join(written)}>{inside}"
