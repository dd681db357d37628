"""A template's static strings, parsed once: its markup, and how each part takes its value."""

from __future__ import annotations

import re
from functools import partial

from .._codes import ATTRIBUTE, FORM, PROPERTY
from ..values._encoders import (
    Encoder,
    attribute,
    attribute_encoder,
    control_encoder,
    property_encoder,
    text,
)
from ..values._styling import STRUCTURE_FORMATTERS
from ._part import Part, report_in
from ._scanner import Scanner

# A name needs its semicolon, or the "&copy=" and "&region=" of a query string would be characters.
_REFERENCE = re.compile(r"&#\w+;?|&(\w+;)")


class ParsedTemplate:
    """What all views from one call of `html` share."""

    __slots__ = (
        "blanks",
        "call",
        "checked",
        "code",
        "id",
        "listens",
        "markup",
        "parts",
        "spreads",
        "where",
        "written",
    )

    # The call of `html` that last used it: a function's code, and a place in that.
    code: object
    call: int

    def __init__(
        self, strings: tuple[str, ...], names: list[str], where: str, *, last_wins: bool = False
    ) -> None:
        scanner = Scanner(strings, names, where, last_wins=last_wins)
        self.markup = scanner.scan()
        self.spreads = scanner.spreads
        self.where = where
        self.id = 0  # until the browser has parsed it
        # Parts that carry a value come first. `value` follows the attributes that limit it.
        self.parts = sorted(scanner.parts, key=lambda p: (max(p.kind, PROPERTY), p.name == "value"))
        for index, part in enumerate(self.parts):
            part.index, part.encode, part.where = index, _encoder(part), where
            part.expression = names[part.hole]
            formatter = (
                STRUCTURE_FORMATTERS.get(part.name.lower()) if part.kind == ATTRIBUTE else None
            )
            part.format_structure = (
                partial(formatter, partial(report_in, part)) if formatter else None
            )
            part.takes_any_string = part.encode is attribute
            if part.pieces and any("&" in piece for piece in part.pieces):
                part.pieces = [_REFERENCE.sub(_character, piece) for piece in part.pieces]
        self.written = [part for part in self.parts if part.kind <= FORM]
        self.blanks = (None,) * len(self.written)
        self.checked = [part for part in self.parts if part.kind >= FORM]
        # A form looks up the instance of a chosen option, to find the option's Python value.
        self.listens = bool(self.checked) or any(part.name == "value" for part in self.parts)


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
    return control_encoder(part.name) if part.kind == FORM else text
