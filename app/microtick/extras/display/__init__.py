"""display: shows an object as a notebook would."""

from __future__ import annotations

import re
from functools import partial
from typing import Any

from ...bridge import JsModule
from ...dom import View, raw
from ...dom._internal import BareValue, ParsedTemplate, Raw, current, is_live, is_view, view_of
from ...reactive import Computed, Signal
from ...reactive._internal import current_owner, run_with_owner
from ._formats import Output, is_rich, output_of

_frames = JsModule("display", lambda load: load("extras/display/_frame")())


def _template(markup: str) -> ParsedTemplate:
    strings = tuple(markup.split("|"))
    return ParsedTemplate(strings, ["value"] * (len(strings) - 1), "display")


_IMAGE = _template('<img src=| alt=| onerror=| style="max-width: 100%">')
_TEXT = _template("<pre>|</pre>")
_FRAME = _template("<div ref=|></div>")
_NO_IMAGE = (
    "This image cannot be shown. It is damaged, or the page's Content-Security-Policy lacks "
    "img-src data:."
)


def display(obj: object) -> View:
    """A view of an object's HTML, picture or text. A signal or a function is followed."""
    return view_of(lambda: run_with_owner(current_owner(), _show, obj))


def _output(obj: object) -> Output:
    value = current(obj) if is_live(obj) and not is_rich(obj) else obj
    if isinstance(value, Raw):
        return Output("html", value.markup)
    if value is None or is_view(value) or (isinstance(value, str) and not is_rich(value)):
        return Output("hole", value)
    return output_of(value)


def _view(template: ParsedTemplate, *values: object) -> View:
    return View(template, tuple(map(BareValue, values)))


def _show(obj: object) -> View:
    output = Computed(partial(_output, obj))
    kind = Computed(lambda: output.value.kind)

    def image() -> View:
        """One element for every picture, which shows the last until the next is decoded."""
        failed: Signal[object] = Signal(None)
        return _view(
            _IMAGE,
            lambda: output.value.content,
            lambda: _NO_IMAGE if failed.value == output.value.content else output.value.text,
            lambda: failed.set(output.value.content),
        )

    def content() -> Any:
        if kind.value == "image":
            return image()
        shown = output.value.content
        if kind.value == "html" and re.search(r"<script\b", shown, re.I):
            return _view(_FRAME, lambda element: _frames.show(element, shown))
        if kind.value == "html":
            return raw(shown)
        return _view(_TEXT, shown) if kind.value == "text" else shown

    return view_of(content)
