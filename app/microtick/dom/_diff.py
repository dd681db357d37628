"""From one list of keys to another. Each step over all keys is a slice, a map() or a dict(), which
run at C's speed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, repeat
from operator import is_, is_not
from typing import Any, NamedTuple


class Edits(NamedTuple):
    """What becomes of `old[start:stop]`. The keys before and after that stay as they are."""

    start: int
    stop: int
    removed: Sequence[int]  # positions in the old list
    kept: Sequence[int]  # positions in the old list, in their new order
    added: Sequence[int]  # positions in the new list, ascending


def diff(old: list[Any], new: list[Any]) -> Edits:
    """The edits that turn `old` into `new`. A duplicate or unhashable key in `new` raises."""
    shorter = min(len(old), len(new))
    start = next(_differences(old, new), shorter)
    tail = min(next(_differences(reversed(old), reversed(new)), shorter), shorter - start)
    stop, middle = len(old) - tail, new[start : len(new) - tail]
    positions = range(start, start + len(middle))
    try:
        origins, unclaimed = _origins(old[start:stop], middle, start)
        kept_count = stop - start - len(unclaimed)
        if kept_count == len(middle):
            return Edits(start, stop, list(unclaimed.values()), origins, ())
        if len(set(new)) < len(new):  # a duplicate always looks like an added key
            raise _bad_key(new)
    except TypeError:
        raise _bad_key(new) from None
    if not kept_count:
        return Edits(start, stop, range(start, stop), (), positions)
    kept = list(compress(origins, map(is_not, origins, repeat(None))))
    added = list(compress(positions, map(is_, origins, repeat(None))))
    return Edits(start, stop, list(unclaimed.values()), kept, added)


def _origins(old: list[Any], new: list[Any], start: int) -> tuple[list[Any], dict[Any, int]]:
    """Each new key's old position or None, and the old keys that are left, with their positions."""
    displaced = list(_differences(old, new)) if len(old) == len(new) else None
    if displaced is None or len(displaced) * 4 > len(old):
        unclaimed = dict(zip(old, count(start), strict=False))
        return list(map(unclaimed.pop, new, repeat(None))), unclaimed
    # Most keys stand where they stood, and hashing those would double the cost of a small edit.
    unclaimed = {old[at]: start + at for at in displaced}
    origins: list[Any] = list(range(start, start + len(old)))
    for at in displaced:
        origins[at] = unclaimed.pop(new[at], None)
    return origins, unclaimed


def _differences(these: Iterable[object], those: Iterable[object]) -> Iterator[int]:
    """The positions whose objects differ. Keys that are only equal are matched later, by hash."""
    return compress(count(), map(is_not, these, those))


def _bad_key(keys: list[Any]) -> Exception:
    seen: dict[object, int] = {}
    for position, key in enumerate(keys):
        try:
            first = seen.setdefault(key, position)
        except TypeError:
            return TypeError(
                f"each needs hashable keys, and item {position} has the key {key!r:.120}. "
                "Pass key=, a function from an item to its id."
            )
        if first != position:
            return ValueError(
                f"each got the duplicate key {key!r:.120}, for items {first} and {position}."
            )
    return ValueError("each got a key whose hash or equality changes.")
