"""`class` and `style` from dicts and lists, whose members may be live."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from ...reactive._internal import plain
from ._live import current

Report = Callable[[Exception], None]

STRUCTURED = (Mapping, list, tuple, set, frozenset)

_PROPERTY = re.compile(r"[-\w]+")
# Strings, and brackets with none inside: all in a value that may hold a semicolon.
_ENCLOSED = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\([^()"'\\]*\)""")


def _members(values: Iterable[object]) -> Iterable[object]:
    return sorted(values, key=str) if isinstance(values, (set, frozenset)) else values


def _formatted(
    report: Report, format_member: Callable[[Any], str], members: Iterable[object]
) -> list[str]:
    """A member that fails is reported and left out."""
    found = []
    for member in members:
        try:
            if text := format_member(member):
                found.append(text)
        except Exception as error:
            report(error)
    return found


def _joined(
    report: Report, separator: str, entry: Callable[[tuple[object, object]], str], value: object
) -> str:
    """`entry` formats each item of a dict, however deeply the dict is nested in lists."""
    value = current(value)
    if isinstance(value, Mapping):
        return separator.join(_formatted(report, entry, value.items()))
    if isinstance(value, STRUCTURED):
        member = partial(_joined, report, separator, entry)
        return separator.join(_formatted(report, member, _members(value)))
    return str(value) if value else ""


def class_names(report: Report, value: object) -> str:
    """A dict gives its keys whose values are true, and a list its members that are not false."""
    return _joined(report, " ", _class_name, value)


def _class_name(item: tuple[object, object]) -> str:
    name, wanted = item
    return str(name) if current(wanted) else ""


def declarations(report: Report, value: object) -> str:
    """A dict gives a declaration for each value that is not None or False."""
    return _joined(report, "; ", _declaration, value)


def _declaration(item: tuple[object, object]) -> str:
    name, value = item
    value = current(value)
    if value is None or plain(value) is False:
        return ""
    if not isinstance(name, str) or not _PROPERTY.fullmatch(name):
        raise ValueError(f"style has no property {name!r:.80}")
    if not name.startswith("--"):
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|_|^(?=Webkit|Moz)", "-", name).lower()
    bare, found = str(value), 1
    while found:
        bare, found = _ENCLOSED.subn(" ", bare)
    if re.search(r"""[;{}()"'\\]|/\*""", bare):
        raise ValueError(f"The style {name} takes one value, and got {value!r:.80}")
    return f"{name}: {value}"


STRUCTURE_FORMATTERS = {"class": class_names, "style": declarations}
