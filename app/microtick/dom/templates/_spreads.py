"""`<button {attrs}>`: the dict's entries are written into the template, each as `key={value}`.

So they pass the same scanner and the same guards as attributes that were written by hand.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ._templates import ParsedTemplate

if TYPE_CHECKING:
    from string.templatelib import Interpolation, Template

_KEY = re.compile(r"\.?[A-Za-z_][A-Za-z0-9_:.-]*")

_parsed: dict[tuple[ParsedTemplate, tuple[str, ...]], ParsedTemplate] = {}


def _entries(hole: Interpolation[object], where: str) -> list[str | Interpolation[object]]:
    from string.templatelib import Interpolation

    attributes, name = {} if hole.value is None else hole.value, hole.expression.strip()
    if not isinstance(attributes, Mapping):
        raise ValueError(
            f"In the template at {where}: a hole cannot be an attribute's name, so {{{name}}} must "
            f"be a dict, and is {attributes!r:.80}. Only its values may be live."
        )
    entries: list[str | Interpolation[object]] = []
    for key, value in attributes.items():
        if not (isinstance(key, str) and _KEY.fullmatch(key)):
            raise ValueError(
                f"In the template at {where}: the key {key!r:.80} of {{{name}}} is no attribute's "
                "name."
            )
        entries += [f" {key}=", Interpolation(value, f"{name}[{key!r}]"), " "]
    return entries


def written_out(template: Template, parsed: ParsedTemplate) -> tuple[Template, ParsedTemplate]:
    pieces: list[str | Interpolation[object]] = [template.strings[0]]
    for at, hole in enumerate(template.interpolations):
        pieces += _entries(hole, parsed.where) if at in parsed.spreads else [hole]
        pieces.append(template.strings[at + 1])
    whole = type(template)(*pieces)
    if (key := (parsed, whole.strings)) not in _parsed:
        names = [hole.expression for hole in whole.interpolations]
        _parsed[key] = ParsedTemplate(whole.strings, names, parsed.where, last_wins=True)
    return whole, _parsed[key]
