"""Encodes a Python value for each kind of hole. This is what prevents markup injection.

An encoder returns what the patch carries: a string, a JSON scalar, None, or `[index]`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from math import isfinite
from typing import Any

from ...bridge import with_proxies
from ...reactive._internal import plain

Encoder = Callable[[Any], object]

# Values that JSON cannot carry, sent beside the next patch. In the patch they are `[index here]`.
objects: list[object] = []

_URL_NAMES = frozenset({"href", "src", "action", "formaction", "xlink:href", "poster", "cite"})
_SVG_ANIMATED = frozenset({"to", "from", "by", "values"})  # <set> and <animate> can write an href
_MARKUP_PROPERTIES = frozenset({"innerHTML", "outerHTML"})
_TEXT_PROPERTIES = frozenset(
    {"textContent", "innerText", "className", "id", "title", "placeholder", "alt", "name"}
)
# Enumerated attributes, with their words for False and True. Absent means neither.
_ENUMERATED_BOOLEANS = {
    **dict.fromkeys(
        "contenteditable draggable spellcheck writingsuggestions focusable preservealpha".split(),
        ("false", "true"),
    ),
    **dict.fromkeys(("autocapitalize", "autocomplete", "autocorrect"), ("off", "on")),
    "translate": ("no", "yes"),
}
# These hold in every browser, and when prerendering. About any other name, the browser is asked.
_BOOLEANS = frozenset(
    "allowfullscreen alpha autofocus autoplay checked controls default disabled "
    "disablepictureinpicture disableremoteplayback formnovalidate hidden indeterminate inert ismap "
    "itemscope loop multiple muted novalidate open playsinline readonly required reversed "
    "selected".split()
)
_URL_IGNORES = dict.fromkeys(range(0x21))  # more than a URL parser drops, to be safe
_SAFE_INTEGER = 2**53
COLLECTIONS = (list, tuple, set, frozenset)
SMALL = 10**9  # JavaScript formats an integer below this as Python does


class Raw:
    """Trusted markup, from `raw`."""

    __slots__ = ("markup",)

    def __init__(self, markup: str) -> None:
        self.markup = markup

    def __str__(self) -> str:
        return self.markup

    def __repr__(self) -> str:
        return f"raw({self.markup!r})"


def text(value: object) -> str:
    if value is None:
        return ""
    try:
        return str(value)
    except ValueError:
        if not isinstance(value, int):
            raise
        from decimal import Decimal  # str() stops at 4,300 digits

        return str(Decimal(value))


def attribute(value: object) -> str | None:
    if type(value) is str:
        return value
    own = value if type(value) is int else plain(value)
    if own is None or own is False:
        return None
    return "" if own is True else text(value)


def boolean(value: object) -> str | None:
    """A boolean attribute is true whenever it is present, so a false value must remove it."""
    if not value:
        return None
    return str(value) if isinstance(value, str) else ""


def _enumerated_boolean(words: tuple[str, str], value: object) -> str | None:
    return words[own] if isinstance(own := plain(value), bool) else attribute(value)


def _markup(value: object) -> str:
    if type(value) is int:
        return text(value)
    if type(value) is Raw:
        return value.markup
    return text(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _document(value: object) -> str | None:
    if value is None:
        return None
    if type(value) is not Raw:
        raise TypeError("srcdoc is parsed as a page, so it takes only raw(markup), never a string")
    return value.markup


def _any(value: Any) -> object:
    kind = type(value)
    if value is None or kind is str or kind is bool:
        return value
    if (kind is int and abs(value) < _SAFE_INTEGER) or (kind is float and isfinite(value)):
        return value
    if type(own := plain(value)) is not kind:
        return _any(own)
    objects.append(with_proxies(value))
    return [len(objects) - 1]


def _blocking_javascript_urls(name: str, encode: Encoder) -> Encoder:
    pattern = re.compile("(^|;)javascript:" if name == "values" else "javascript(:|$)", re.I)
    find = pattern.search if name == "values" else pattern.match

    def url(value: object) -> object:
        encoded = encode(value)
        if isinstance(encoded, str):
            found = find(encoded.translate(_URL_IGNORES))
            if found and (name == "protocol" or found[0].endswith(":")):
                raise ValueError(f"A javascript: URL was kept out of {name}: {encoded!r:.80}")
        return encoded

    return url


def _holds_url(tag: str, name: str) -> bool:
    return (
        name in _URL_NAMES
        or (tag, name) in (("object", "data"), ("a", "protocol"), ("area", "protocol"))
        or (tag in ("set", "animate") and name in _SVG_ANIMATED)
    )


def attribute_encoder(tag: str, name: str) -> Encoder:
    name = name.lower()
    if name == "srcdoc":
        return _document
    if _holds_url(tag, name):
        return _blocking_javascript_urls(name, attribute)
    if name.startswith("aria-") or name in _ENUMERATED_BOOLEANS:
        return partial(_enumerated_boolean, _ENUMERATED_BOOLEANS.get(name, ("false", "true")))
    if name == "value" and tag == "select":
        return _entry
    if name == "value" and tag in ("input", "option", "textarea", "output"):
        return text  # as a bound signal's value is formatted, so that True and None can be chosen
    if name in _BOOLEANS and "-" not in tag:
        return boolean
    return attribute


def property_encoder(tag: str, name: str, *, holds_text: bool = False) -> Encoder:
    custom = "-" in tag
    if name in _MARKUP_PROPERTIES:
        return _markup
    if name == "srcdoc":
        return lambda value: _document(value) or ""
    if _holds_url(tag, name.lower()):
        return _blocking_javascript_urls(name, _any if custom else text)
    if (tag, name) == ("select", "value") and not holds_text:
        return _entry
    if holds_text or name in _TEXT_PROPERTIES or (name == "value" and not custom):
        return text
    return _any


def control_encoder(name: str) -> Encoder:
    """For bind:value, bind:checked and bind:group."""
    return bool if name == "checked" else _entry


def _entry(value: object) -> object:
    if isinstance(value, COLLECTIONS):
        return {"all": [text(member) for member in value]}
    return None if value is None else text(value)
