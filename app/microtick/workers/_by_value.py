"""Takes apart what a worker cannot import: the functions and classes of main.py.

Each such *definition* is pickled as an empty shell. Its attributes follow one by one, so no cycle
is in the way, and one that cannot be sent does not hold up the rest. _rebuilding.py undoes this.
"""

from __future__ import annotations

import dis
import marshal
import sys
import typing
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, reduce
from types import (
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    ModuleType,
)
from typing import Any, NamedTuple

from . import _rebuilding as rebuilding

MAIN = ("__main__", "main")  # a component test imports main.py
_USES = ("LOAD_GLOBAL", "STORE_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")
_MADE_WITH_A_CLASS = ("__slots__", "_abc_impl", "__annotate_func__", "__annotations_cache__")
_CachedFunction = type(cache(print))


class Attribute(NamedTuple):
    owner: Any  # a definition, a module, or Globals
    name: str
    value: Any


class Globals(NamedTuple):
    """A function's namespace, which pickle would take for a dict to copy."""

    names: dict[str, Any]

    @property
    def is_importable(self) -> bool:
        name = self.names.get("__name__", "")
        return name not in MAIN and getattr(sys.modules.get(name), "__dict__", 0) is self.names


def has_its_name(value: Any) -> bool:
    """Whether a function or class is found under its name in its module."""
    with suppress(AttributeError, KeyError):
        return (
            reduce(getattr, value.__qualname__.split("."), sys.modules[value.__module__]) is value
        )
    return False


def is_definition(value: Any) -> bool:
    if isinstance(value, type):
        return value.__module__ in MAIN or "<locals>" in value.__qualname__
    if isinstance(value, (FunctionType, _CachedFunction)):
        return value.__module__ in MAIN or not has_its_name(value)
    if isinstance(value, Enum):
        return is_definition(type(value))
    return type(value) in (CellType, object)  # an object() is a sentinel, known by its identity


@cache
def _marshalled(code: CodeType) -> bytes:
    return marshal.dumps(code)  # cached, since the bytes may differ from one call to the next


def shell(value: Any) -> tuple[Callable[..., object], tuple[object, ...]]:
    """The call that makes a definition without its attributes."""
    if isinstance(value, type):
        body: dict[str, object] = {"__module__": value.__module__}
        body["__qualname__"] = value.__qualname__
        if "__slots__" in vars(value):
            body["__slots__"] = vars(value)["__slots__"]
        if typing.Generic in value.__bases__:
            body["__orig_bases__"] = ()  # without which Generic refuses a subclass
        return rebuilding.new_class, (type(value), value.__name__, value.__bases__, body)
    if isinstance(value, FunctionType):
        parts = _marshalled(value.__code__), Globals(value.__globals__), value.__closure__
        return rebuilding.new_function, (*parts, value.__name__, value.__qualname__)
    if isinstance(value, _CachedFunction):
        return rebuilding.new_cached_function, (value.__wrapped__, value.cache_parameters())
    if isinstance(value, Enum):
        base: Any = vars(type(value))["_member_type_"]
        arguments = base.__getnewargs__(value) if hasattr(base, "__getnewargs__") else ()
        return rebuilding.new_member, (type(value), base, arguments, value._name_)
    return (rebuilding.new_cell if type(value) is CellType else object), ()


@cache
def _names_in(code: CodeType) -> tuple[list[str], set[str]]:
    """The globals that the code uses, and all its names."""
    used = [each.argval for each in dis.get_instructions(code) if each.opname in _USES]
    names = set(code.co_names)
    for inner_used, inner_names in (_names_in(c) for c in code.co_consts if type(c) is CodeType):
        used += inner_used
        names |= inner_names
    return used, names


def _submodules(module: object, names: set[str]) -> Iterator[Attribute]:
    """After `import xml.dom`, the global is only `xml`."""
    if isinstance(module, ModuleType):
        for name in names:
            if sub := sys.modules.get(f"{module.__name__}.{name}"):
                if vars(module).get(name) is sub:
                    yield Attribute(module, name, sub)
                yield from _submodules(sub, names)


def _of_function(function: FunctionType) -> Iterator[Attribute]:
    used, names = _names_in(function.__code__)
    if not (owner := Globals(function.__globals__)).is_importable:
        for name in filter(owner.names.__contains__, used):
            yield Attribute(owner, name, owner.names[name])
            yield from _submodules(owner.names[name], names)
    for name in ("__defaults__", "__kwdefaults__", "__doc__", *vars(function)):
        if (value := getattr(function, name)) is not None:
            yield Attribute(function, name, value)


def _of_class(kind: type) -> Iterator[Attribute]:
    for name, value in list(vars(kind).items()):
        is_a_slot = isinstance(value, (GetSetDescriptorType, MemberDescriptorType))
        if not is_a_slot and name not in _MADE_WITH_A_CLASS:
            yield Attribute(kind, name, value)
    with suppress(NameError, AttributeError):  # as of a name that is only for type checkers
        yield Attribute(kind, "__annotations__", kind.__annotations__)
    # Python holds subclasses only weakly.
    yield Attribute(kind, "_microtick_subclasses", type.__subclasses__(kind))
    if kind.__module__ == "__main__" and kind.__name__ == kind.__qualname__ and has_its_name(kind):
        yield Attribute(Globals(vars(sys.modules["__main__"])), kind.__name__, kind)


def attributes(value: Any) -> Iterator[Attribute]:
    """All that fills a definition's shell. For a function, that includes the globals it uses."""
    if isinstance(value, type):
        yield from _of_class(value)
    elif isinstance(value, FunctionType):
        yield from _of_function(value)
    elif isinstance(value, Enum):
        yield from (Attribute(value, *each) for each in vars(value).items())
    elif type(value) is CellType:
        with suppress(ValueError):  # it is empty
            yield Attribute(value, "cell_contents", value.cell_contents)
