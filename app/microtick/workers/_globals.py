"""Sends a call of main.py's functions with the values of the globals that they use.

The call is one pickle. The globals, and the attributes of each definition, are a second one, which
the worker loads first. That is pickled as a whole, so objects that they share stay shared.
"""

from __future__ import annotations

import importlib
import sys
import typing
from functools import cache
from types import MappingProxyType, ModuleType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ..bridge import is_javascript
from ..reactive import Readable
from . import _rebuilding as rebuilding
from ._by_value import Attribute, Globals, attributes, has_its_name, is_definition, shell
from ._serialization import Definitions, Pickler, defined

_Key = tuple[int, str]


@cache
def _is_the_apps(module_name: str) -> bool:
    file = str(getattr(sys.modules.get(module_name), "__file__", ""))
    return module_name == "__main__" or file.startswith(("/app/", "/lib/packages.zip/"))


@cache
def _held_by_library(module_name: str) -> dict[int, str]:
    module = sys.modules.get(module_name)
    if not str(getattr(module, "__file__", "")).startswith("/lib/python"):
        return {}
    return {id(value): name for name, value in vars(module).items()}


def _reduce_awkward(value: Any) -> Any:
    """What the attributes of functions and classes often hold, and pickle refuses or gets wrong."""
    kind = type(value)
    if isinstance(value, ModuleType):
        return importlib.import_module, (value.__name__,)
    if kind is staticmethod or kind is classmethod:
        return kind, (value.__func__,)
    if kind is property:
        return kind, (value.fget, value.fset, value.fdel, value.__doc__)
    if kind is MappingProxyType:
        return rebuilding.new_mapping_proxy, (dict(value),)
    if kind is WeakKeyDictionary:
        return kind, (dict(value),)
    if kind is typing.ForwardRef:
        return kind, (value.__forward_arg__,)
    # Of a type that only checkers read, the name is enough.
    if kind.__module__ == "typing" and kind.__name__ in ("TypeVar", "ParamSpec", "TypeVarTuple"):
        return kind, (value.__name__,)
    if kind.__module__ == "typing" and kind.__name__ in ("NewType", "TypeAliasType"):
        return kind, (value.__name__, object)
    # A library's own object, such as the generator behind `random.choice`, is the worker's own.
    name = _held_by_library(kind.__module__).get(id(value))
    if (
        name
        and not callable(value)
        and getattr(module := sys.modules[kind.__module__], name) is value
    ):
        return getattr, (module, name)
    return NotImplemented


class _NotingPickler(Pickler):
    def __init__(self) -> None:
        super().__init__()
        self.met: Definitions = {}
        self.unique: dict[int, object] = {}  # objects of the app's to which no copy is equal

    def reducer_override(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind.__eq__ is object.__eq__ and _is_the_apps(kind.__module__):
            self.unique[id(value)] = value
        return super().reducer_override(value)


class _CallPickler(_NotingPickler):
    """Refers by a token to each definition, and to each unique object that a global holds."""

    def __init__(self, holders: dict[int, _Key]) -> None:
        super().__init__()
        self._holders = holders

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._holders:
            return rebuilding.held_by, (self._holders[id(value)], id(value))
        # A Worker keeps each definition, so a call may not bring a new lambda each time.
        if is_definition(value) and (not callable(value) or has_its_name(value)):
            self.met[id(value)] = value
            return defined, (id(value),)
        return super().reducer_override(value)


class _AttributePickler(_NotingPickler):
    def _define(self, value: object, make: Any, arguments: tuple[object, ...]) -> Any:
        self.met[id(value)] = value
        return rebuilding.define, (id(value), make, arguments)

    def reducer_override(self, value: Any) -> Any:
        if is_definition(value):
            return self._define(value, *shell(value))
        if type(value) is Globals:
            name = value.names.get("__name__")
            if value.is_importable or value.names is vars(sys.modules["__main__"]):
                return rebuilding.globals_of, (name,)
            return self._define(value.names, dict, ([("__name__", name)],))
        if is_javascript(value):
            self.last = value
            if value is sys.modules.get("js"):
                return importlib.import_module, ("js",)
            raise TypeError("a JavaScript object goes only as an argument")
        reduced = super().reducer_override(value)
        return _reduce_awkward(value) if reduced is NotImplemented else reduced


def _stand_in(attribute: Attribute, why: str) -> object:
    """For a value that cannot be sent. Many are never used, as by a method for the page alone."""
    owner, name, value = attribute
    is_global = type(owner) is Globals
    if is_global and is_javascript(value) and getattr(sys.modules.get("js"), name, None) == value:
        return _Later(rebuilding.from_js, name)
    if name == "cell_contents":
        name = "A variable of a closure"
    elif not is_global:
        name = f"{getattr(owner, '__qualname__', owner)}.{name}"
    if isinstance(value, Readable):
        message = (
            f"{name} is a signal of the page, and a worker cannot use it. "
            "Pass its value as an argument, and return or yield what is new."
        )
    else:
        message = f"{name} is not in the worker, since it cannot be sent: {why}."
    if name.endswith("defaults__"):
        raise TypeError(message)
    return _Later(rebuilding.Unsent, message)


class _Later:
    """A call that the worker makes as it unpickles."""

    def __init__(self, function: Any, *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> Any:
        return self._call


class _Assignment(NamedTuple):
    key: _Key
    digest: int
    attribute: Attribute
    unique: dict[int, object]


def _key(attribute: Attribute) -> _Key:
    owner = attribute.owner
    return id(owner.names if type(owner) is Globals else owner), attribute.name


def _assignments(met: Definitions) -> list[_Assignment]:
    """Each attribute that these definitions lead to, with a digest of its value.

    Each comes after those of the definitions in its value: an instance needs its whole class.
    """
    found: list[_Assignment] = []
    seen: set[_Key] = set()
    unfinished = {token: attributes(value) for token, value in met.items()}
    stack: list[tuple[Any, list[int]]] = [(None, list(met))]
    while stack:
        tokens = stack[-1][1]
        if not tokens:
            found += [stack.pop()[0]]
        elif (attribute := next(unfinished[tokens[-1]], None)) is None:
            tokens.pop()
        elif (key := _key(attribute)) not in seen:
            seen.add(key)
            pickler = _AttributePickler()
            try:
                data = pickler.dumps(attribute.value)
            except Exception as error:
                data, why = b"", pickler.obstacle(error)
                attribute = attribute._replace(value=_stand_in(attribute, why))
                pickler = _AttributePickler()
            for token in pickler.met.keys() - met.keys():
                met[token] = pickler.met[token]
                unfinished[token] = attributes(met[token])
            assignment = _Assignment(key, hash((data, *pickler.unique)), attribute, pickler.unique)
            stack.append((assignment, list(pickler.met)))
    return found[:-1]


def serialize_call(request: object, what: str, sent: Definitions) -> Any:
    """The message. `sent` gets the definitions, which a result may refer to."""
    call = _CallPickler({})
    data = call.dumps_or_refuse(request, what)
    if not call.met:
        return call.message(data)
    shells = _AttributePickler()
    shells.dumps(list(call.met.values()))  # which finds their bases and closures
    assignments = _assignments(shells.met)
    sent |= shells.met
    if holders := {at: a.key for a in assignments for at in a.unique.keys() & call.unique.keys()}:
        call = _CallPickler(holders)  # or `prices[item]` would not find an argument
        data = call.dumps(request)
    digests = {each.key: each.digest for each in assignments}
    # All shells come first, so that no class of main.py has an __init_subclass__ to run yet.
    steps = [value for value in shells.met.values() if type(value) is not dict]
    steps += [
        _Later(rebuilding.assign, a.key, a.digest, a.unique, *a.attribute) for a in assignments
    ]
    index = Pickler().dumps((list(shells.met), digests))
    return call.message(data, index + _AttributePickler().dumps(steps))
