"""The members of a collection in a hole. An iterator gives the same ones each time it is shown."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterator, Mapping, ValuesView
from typing import Any

# Most iterators cannot be held weakly, so these are dropped when nothing else refers to them.
iterator_cache: dict[int, tuple[object, list[Any]]] = {}


def to_list(values: Any) -> list[Any]:
    """`list(values)`, which does not use an iterator up."""
    if type(values) is list or not isinstance(values, Iterator):
        return list(values)
    if id(values) not in iterator_cache:
        iterator_cache[id(values)] = (values, list(values))
    return iterator_cache[id(values)][1][:]


def _references(entry: tuple[object, list[Any]]) -> int:
    return sys.getrefcount(entry[0])


def prune_iterator_cache() -> None:
    unreferenced = _references((object(), []))
    for key in [key for key, entry in iterator_cache.items() if _references(entry) == unreferenced]:
        iterator_cache.pop(key, None)


def members_of(value: Any, is_view: Callable[[object], bool]) -> list[Any] | None:
    """The members to show for a collection, or None if `value` is to be shown as text.

    Lists, tuples and iterators always show their members. Any other collection does if it holds a
    view or is empty, so a set of numbers is still formatted by `str`.
    """
    if type(value) is list or type(value) is tuple or isinstance(value, (Iterator, ValuesView)):
        return to_list(value)
    members = _members(value)
    if members is None:
        return None
    work, seen = members[:], {id(value)}
    for member in work:
        if is_view(member):
            return members
        if id(member) not in seen:
            seen.add(id(member))
            work += _members(member) or ()
    return None if members else members


def _members(value: Any) -> list[Any] | None:
    kind: Any = type(value)
    has_own_str = kind.__str__ is not object.__str__
    if has_own_str or not isinstance(value, Collection) or isinstance(value, (range, memoryview)):
        return None
    return list(value.values() if isinstance(value, Mapping) else value)
