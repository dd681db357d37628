"""Gives each test the page's body as it was written."""

from __future__ import annotations

import builtins
import sys
from typing import Any

import js

from microtick import flush
from microtick.dom._internal import mounts, rewrite_bindings
from microtick.reactive._internal import run_with_owner

_ENTERED = {"input": ("value", "checked"), "textarea": ("value",), "option": ("selected",)}


class Body:
    def __init__(self) -> None:
        self._written = js.document.body.cloneNode(True)
        if not self._written.querySelector("#app"):
            self._written.insertAdjacentHTML("beforeend", '<div id="app"></div>')
        self._nodes: list[tuple[Any, Any, list[Any]]] = []  # each with its model and its children

    def _note(self, node: Any, model: Any) -> None:
        children = list(node.childNodes)
        self._nodes.append((node, model, children))
        for pair in zip(children, model.childNodes, strict=True):
            self._note(*pair)

    def restore(self) -> None:
        """Once main.py has run, it may hold elements, so from then on the same ones come back."""
        for scope in mounts():
            scope.dispose()
        flush()
        if "main" not in sys.modules or not self._nodes:
            js.document.body.replaceChildren(*self._written.cloneNode(True).childNodes)
            self._nodes.clear()
            self._note(js.document.body, self._written)
            return
        for node, model, children in self._nodes:
            _make_like(node, model, children)
        rewrite_bindings()

    def empty_app(self) -> Any:
        empty = self._written.querySelector("#app").cloneNode(False)
        js.document.getElementById("app").replaceWith(empty)
        return empty


def _make_like(node: Any, model: Any, children: list[Any]) -> None:
    if node.nodeType != node.ELEMENT_NODE:
        node.data = model.data
        return
    for name in set(node.getAttributeNames()) - set(model.getAttributeNames()):
        node.removeAttribute(name)
    for attribute in model.attributes:
        if node.getAttribute(attribute.name) != attribute.value:
            node.setAttributeNode(attribute.cloneNode())
    node.replaceChildren(*children)
    for state in _ENTERED.get(model.localName, ()):
        if getattr(node, state) != getattr(model, state):
            setattr(node, state, getattr(model, state))


def import_main_without_an_owner() -> None:
    """main.py runs only once, so what it binds must outlast a test that imports it."""
    plain_import = builtins.__import__

    def import_(name: str, *args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        if name == "main":
            return run_with_owner(None, lambda: plain_import(name, *args, **kwargs))
        return plain_import(name, *args, **kwargs)

    builtins.__import__ = import_
