"""Decides whether a write is a change.

A stamp is a comparison key for a value. Every source holds the stamp of its value, and every edge
holds the stamp that its target last saw. Two stamps are equal exactly when going from one value to
the other cannot matter. A stamp is not a version counter: writing B and then A again is no change
for a target that last saw A.

An int or a str is its own stamp; callers inline that case.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any

Equals = Callable[[Any, Any], bool]

_TRUE, _FALSE, _NONE = object(), object(), object()

# Types are known by name, so that start-up imports none of these modules.
_BY_EQUALITY = frozenset(
    {"builtins.int", "builtins.str", "builtins.bytes", "builtins.bool", "builtins.NoneType"}
    | {"datetime.date", "datetime.timedelta", "fractions.Fraction", "uuid.UUID"}
)
# For these, == misses a visible difference (-0.0, 1.0 against 1.00, a zone) or fails on NaN.
_BY_REPR = frozenset(
    {"builtins.float", "builtins.complex", "builtins.range", "decimal.Decimal"}
    | {"datetime.datetime", "datetime.time", "datetime.timezone"}
)


class Compared:
    """The stamp of a value that needs a function to compare it."""

    __slots__ = ("equals", "generation", "key", "last_result", "other_key", "value")

    def __init__(self, value: object, equals: Equals, generation: object = None) -> None:
        self.value = value
        self.equals = equals
        # Replaced by mutate(), after which no older stamp is equal, whatever `equals` says.
        self.generation = generation
        # The last comparison is remembered, since every edge of a source asks for the same one.
        self.key = object()
        self.other_key = self.key
        self.last_result = True

    def successor(self, value: object) -> Compared:
        """The stamp of a value that `equals` has already told apart from this one."""
        stamp = Compared(value, self.equals, self.generation)
        stamp.other_key, stamp.last_result = self.key, False
        return stamp

    def __eq__(self, seen: object) -> bool:
        if seen is self:
            return True
        if not isinstance(seen, Compared) or seen.generation is not self.generation:
            return False
        if seen.key is not self.other_key:
            try:
                self.last_result = bool(self.equals(seen.value, self.value))
            except Exception:
                self.last_result = False  # running again is always safe
            self.other_key = seen.key
        return self.last_result


def stamp_of(value: Any) -> object:
    kind: type = type(value)
    if kind is bool:
        return _TRUE if value else _FALSE
    if kind is dict or kind is list:
        return object()
    if kind is float:  # boxed, so that 1.0 is not 1; zeros and NaN go by their repr
        return (value,) if value and value == value else (repr(value),)
    if value is None:
        return _NONE
    if kind is int or kind is str:
        return value
    return object() if _method(kind) is None else Compared(value, _same)


def is_immutable(kind: type) -> bool:
    """Whether no value of this type can change, whatever it holds."""
    return _method(kind) in ("equality", "repr", "identity")


@lru_cache(maxsize=512)
def is_array_scalar(kind: type) -> bool:
    """Whether this is a type of numpy's single values, such as its bool: an array that is fixed."""
    is_array = hasattr(kind, "__array_interface__") and hasattr(kind, "item")
    return is_array and not hasattr(kind, "__setitem__")


def plain(value: Any) -> Any:
    """Python's own bool, number or string for one of numpy's. Any other value is left as it is."""
    kind: type = type(value)
    return value.item() if is_array_scalar(kind) else value


@lru_cache(maxsize=512)
def _method(kind: type) -> str | None:
    """How two values of a type are compared, or None if they may be mutable."""
    name = f"{kind.__module__}.{kind.__qualname__}"
    if name in _BY_EQUALITY:
        return "equality"
    if name in _BY_REPR or is_array_scalar(kind):
        return "repr"
    if issubclass(kind, Enum):
        return "identity"
    if kind is frozenset or kind is tuple:
        return "items"
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return "items"
    params = vars(kind).get("__dataclass_params__")
    if params is not None and params.frozen:
        return "fields" if params.eq else "own fields"
    return None


@lru_cache(maxsize=512)
def _fields(kind: type) -> frozenset[str]:
    from dataclasses import fields

    return frozenset(field.name for field in fields(kind))


def _attributes(instance: object) -> frozenset[str]:
    """A dataclass's fields, and whatever else its `__post_init__` has kept."""
    kind: type = type(instance)
    names = _fields(kind)
    if others := getattr(instance, "__dict__", {}).keys() - names:
        names |= {n for n in others if not isinstance(getattr(kind, n, None), cached_property)}
    return names


def _same(old: object, new: object) -> bool:
    pairs: list[tuple[Any, Any]] = [(old, new)]
    while pairs:
        a, b = pairs.pop()
        kind: type = type(a)
        other: type = type(b)
        method = _method(kind) if kind is other else None
        if method == "equality":
            same = a == b
        elif method == "repr":
            same = repr(a) == repr(b)
        elif method == "identity":
            same = a is b
        elif method == "items":
            same = len(a) == len(b)
            if same:
                pairs += zip(a, b, strict=True)
        elif method == "fields" or (method == "own fields" and a is b):
            names = _attributes(a)
            same = names == _attributes(b)
            if same:
                pairs += [(getattr(a, name), getattr(b, name)) for name in names]
        else:
            same = False
        if not same:
            return False
    return True
