"""Runs in the worker: rebuilds the definitions and globals that _globals.py has sent."""

from __future__ import annotations

import importlib
import io
import marshal
import pickle
from abc import ABCMeta
from collections.abc import Callable
from functools import lru_cache
from types import CellType, FunctionType, MappingProxyType
from typing import Any, NoReturn

definitions: dict[int, Any] = {}  # by the id that each has on the page
_digests: dict[object, int] = {}  # of the value that the page last sent for each attribute
_unique: dict[object, dict[int, object]] = {}  # the objects in it that an argument may be


def load(data: bytes) -> None:
    file = io.BytesIO(data)
    tokens, digests = pickle.load(file)
    if not (definitions.keys() >= set(tokens) and _digests.items() >= digests.items()):
        pickle.load(file)


def forget() -> None:
    """For a shared worker, whose next call must not see what this one has changed."""
    definitions.clear()
    _digests.clear()
    _unique.clear()
    names = globals_of("__main__")
    for name in [name for name in names if not name.startswith("__")]:
        del names[name]


def define(token: int, make: Callable[..., object], arguments: tuple[object, ...]) -> object:
    if token not in definitions:
        definitions[token] = make(*arguments)
    return definitions[token]


def assign(
    key: object, digest: int, unique: dict[int, object], owner: Any, name: str, value: object
) -> None:
    """What the page has not changed since the last call stays as the worker has left it."""
    if _digests.get(key) == digest:
        return
    if type(owner) is dict:
        owner[name] = value
    else:
        (type if isinstance(owner, type) else object).__setattr__(owner, name, value)
    _digests[key], _unique[key] = digest, unique


def held_by(key: object, token: int) -> object:
    return _unique[key][token]


def globals_of(module: str) -> dict[str, Any]:
    return vars(importlib.import_module(module))


def new_class(meta: Any, name: str, bases: tuple[type, ...], body: dict[str, object]) -> object:
    """The metaclass has done its work on the page."""
    try:
        return (ABCMeta if issubclass(meta, ABCMeta) else type).__new__(meta, name, bases, body)
    except Exception as error:
        raise TypeError(
            f"The class {name} cannot be sent to a worker ({error}). Move it to a module."
        ) from None


def new_function(code: bytes, names: Any, closure: Any, name: str, qualname: str) -> object:
    function = FunctionType(marshal.loads(code), names, name, None, closure)
    function.__qualname__ = qualname
    return function


def new_cached_function(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return lru_cache(**parameters)(function)


def new_member(enum: type, base: Any, arguments: tuple[object, ...], name: str) -> object:
    member = base.__new__(enum, *arguments)
    member._name_ = name  # its hash
    return member


def new_cell() -> CellType:
    return CellType()


def new_mapping_proxy(items: dict[object, object]) -> object:
    return MappingProxyType(items)


def from_js(name: str) -> object:
    """After `from js import fetch`, a worker uses its own."""
    missing = Unsent(f"{name} is not in the worker, since only a page has js.{name}.")
    return getattr(importlib.import_module("js"), name, missing)


class Unsent:
    """Stands for a value that could not be sent, and raises on any use."""

    def __init__(self, message: str) -> None:
        vars(self)["_message"] = message

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError(self._message)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        self._refuse()


for _use in """setattr call bool eq ne lt le gt ge hash str repr format len iter next contains
    getitem setitem delitem enter await reduce_ex int float index add radd mul rmul""".split():
    setattr(Unsent, f"__{_use}__", Unsent._refuse)
