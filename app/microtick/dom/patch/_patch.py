"""The list of DOM changes, and the one call that sends it to _apply.js."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from json.encoder import c_make_encoder, encode_basestring_ascii  # type: ignore[attr-defined]
from typing import Any, Protocol

from ...bridge import (
    JsModule,
    array_of,
    create_proxy,
    is_javascript,
    javascript_error,
    require_browser,
)
from ...reactive._internal import connect, report_error
from .._codes import BY_NAME
from ..values._collections import iterator_cache, prune_iterator_cache
from ..values._encoders import objects

ops: list[Any] = []
emit = ops.extend  # bound once: Python binds a method of an imported name anew at each call
# The refs to call once their elements exist.
refs: list[Callable[[], None]] = []


class Listener(Protocol):
    def _handle_event(self, part: int, payload: Any) -> object: ...


listeners: dict[int, Listener] = {}  # whatever can get an event, by id
new_id = count(1).__next__

# ASCII is what crosses on the fast path, and escapes carry even a lone surrogate whole.
# `json.dumps` makes this encoder anew for each call, which takes longer than a small patch does.
_encode = c_make_encoder(None, repr, encode_basestring_ascii, None, ":", ",", False, False, True)
_join = "".join


# The modules that _apply.js puts together. It knows each by its file's name.
_MODULES = (
    "patch/_nodes",
    "patch/_parts",
    "templates/_templates",
    "instances/_instances",
    "instances/_events",
    "instances/_replaced_text",
    "forms/_forms",
    "forms/_controls",
    "forms/_text",
    "lists/_lists",
    "bindings/_bindings",
)


def _start(load: Callable[[str], Any]) -> Any:
    makers = {path.partition("/_")[2]: load(f"dom/{path}") for path in _MODULES}
    return load("dom/patch/_apply")(create_proxy(_dispatch), _join(_encode(BY_NAME, 0)), **makers)


page = JsModule("microtick.dom", _start)


def _dispatch(target: int, part: int, payload: object = None) -> object:
    try:
        return listeners[target]._handle_event(part, payload) if target in listeners else None
    except BaseException as error:
        return report_error(error)  # type: ignore[func-returns-value]


def commit(first_op: int = 0, first_ref: int = 0) -> None:
    """Send the changes from `first_op` on. Those before it belong to a render still under way."""
    if len(ops) > first_op:
        patch = _join(_encode(ops[first_op:] if first_op else ops, 0))
        del ops[first_op:]
        if objects:
            sent = array_of(objects)
            if not first_op:
                objects.clear()
            page.apply(patch, sent)
        else:
            page.apply(patch)
    if iterator_cache:
        prune_iterator_cache()
    if len(refs) > first_ref:
        due = refs[first_ref:]
        del refs[first_ref:]
        for call_ref in due:
            try:
                call_ref()
            except BaseException as error:
                report_error(error)


def find(target: object, what: str, *, every: bool) -> Any:
    """A JavaScript array of the elements that `target`, a selector or an element, stands for."""
    require_browser(what)
    if not isinstance(target, str) and not is_javascript(target):
        raise TypeError(f"{what} needs a selector or an element, and got {target!r:.80}")
    try:
        elements = page.find(target, every)
    except javascript_error() as error:
        raise ValueError(f"{what} cannot use the selector {target!r}: {error.message}") from None
    if elements is None:
        raise TypeError(f"{what} needs a selector or an element, and got {target!r:.80}")
    if not elements.length:
        raise ValueError(f"{what} found no element that matches {target!r}")
    return elements


connect(patch=commit)
