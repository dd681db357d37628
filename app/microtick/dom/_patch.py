"""The list of DOM changes, and the one call that sends it to _apply.js."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from json import JSONEncoder
from typing import Any, Protocol

from ..loop._javascript import load, need_browser
from ..reactive._state import state

# A patch is a flat list: a code, then its operands. `id` names an instance, `part` a hole of it.
CREATE = 0  # template, id, parent id, parent part, next id or 0, a value per written part
RAW = 1  # markup, then as CREATE, without values
SET = 2  # id, part, value
CLEAR = 3  # id, part
REMOVE = 4  # id, part, ids
ORDER = 5  # id, part, the ids of neighbouring rows in their new order
WRITE = 6  # binding id, value
CLOSE = 7  # id of a mount

ops: list[Any] = []
# Values that JSON cannot carry. In `ops` such a value is `[its index here]`.
objects: list[object] = []
# To be called once the DOM that they belong to exists.
refs: list[Callable[[], None]] = []


class Listener(Protocol):
    def _hear(self, part: int, payload: Any) -> None: ...


listeners: dict[int, Listener] = {}  # whatever can get an event, by id
new_id = count(1).__next__

# ASCII is what crosses on the fast path, and escapes carry even a lone surrogate whole.
_encode = JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Page:
    """The functions of _apply.js, each looked up once."""

    def __getattr__(self, name: str) -> Any:
        need_browser("microtick's DOM half")
        if name == "exports":
            from pyodide.ffi import create_proxy

            helpers = [load("dom", file) for file in ("_templates", "_lists", "_events", "_forms")]
            found = load("dom", "_apply")(create_proxy(_dispatch), *helpers)
        else:
            found = getattr(self.exports, name)
        setattr(self, name, found)
        return found


page = Page()


def _dispatch(target: int, part: int, payload: object = None) -> None:
    listener = listeners.get(target)
    if listener is not None:
        try:
            listener._hear(part, payload)
        except BaseException as error:
            state.report(error)


def to_javascript(value: object) -> Any:
    """A value for a property, as `[value, proxies made for it]`. The far side frees the proxies."""
    from pyodide.ffi import to_js

    proxies = page.newArray()
    return to_js([value, proxies], pyproxies=proxies)


def commit(first_op: int = 0, first_ref: int = 0) -> None:
    """Send the changes from `first_op` on. Those before it belong to a render still under way."""
    if len(ops) > first_op:
        patch = _encode(ops[first_op:] if first_op else ops)
        del ops[first_op:]
        if objects:
            from pyodide.ffi import to_js

            sent = to_js(objects)
            if not first_op:
                objects.clear()
            page.apply(patch, sent)
        else:
            page.apply(patch)
    if len(refs) > first_ref:
        due = refs[first_ref:]
        del refs[first_ref:]
        for hand_over in due:
            try:
                hand_over()
            except Exception as error:
                state.report(error)


def find(target: object, what: str, *, every: bool) -> Any:
    """A JavaScript array of the elements that `target`, a selector or an element, stands for."""
    need_browser(what)
    from pyodide.ffi import JsException, JsProxy

    target = getattr(type(target), "_unwrap", lambda same: same)(target)
    if not isinstance(target, (str, JsProxy)):
        raise TypeError(f"{what} needs a selector or an element, and got {target!r:.80}")
    try:
        elements = page.find(target, every)
    except JsException as error:
        raise ValueError(f"{what} cannot use the selector {target!r}: {error.message}") from None
    if elements is None:
        raise TypeError(f"{what} needs a selector or an element, and got {target!r:.80}")
    if not elements.length:
        raise ValueError(f"{what} found no element that matches {target!r}")
    return elements


state.patch = commit
