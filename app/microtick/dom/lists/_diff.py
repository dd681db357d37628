"""The diff of two lists of keys.

Each pass over all keys is a slice, a map() or a dict(), so it runs at C's speed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, count, islice, pairwise, repeat, starmap
from operator import eq, is_, is_not
from typing import Any, NamedTuple

_MAX_SWAPPED = 32
_STRIDE = 64


class Edits(NamedTuple):
    """What becomes of `old[start:stop]`. The keys before and after that stay as they are."""

    start: int
    stop: int
    removed: Sequence[int]  # positions in the old list
    kept: Sequence[int]  # positions in the old list, in their new order
    added: Sequence[int]  # positions in the new list, ascending
    # Set if the only change is that a few keys, none adjacent, have swapped places. Each pair is a
    # new position and the key's old one, ascending. Moving just these is the fewest moves, and the
    # general algorithm takes five times as long for a swap in 1,000 rows.
    swapped: Sequence[tuple[int, int]] = ()

    def keep(self, old: list[Any]) -> None:
        """Take what is removed out of a list in the old order, and put the rest in the new one."""
        old[self.start : self.stop] = [old[at] for at in self.kept]
        for at, member in [(at, old[origin]) for at, origin in self.swapped]:
            old[at] = member


def diff(old: list[Any], new: list[Any]) -> Edits:
    """The edits that turn `old` into `new`. A duplicate or unhashable key in `new` raises."""
    shorter = min(len(old), len(new))
    try:
        if len(old) == len(new) and (edits := _find_swaps(old, new)):
            return edits
        start = next(_differences(old, new), shorter)
        tail = next(_differences(old[start:][::-1], new[start:][::-1]), shorter - start)
        return _edit(old, new, start, tail)
    except (TypeError, ValueError):  # the second is how an array refuses to be compared
        raise _bad_key(new) from None


def _find_swaps(old: list[Any], new: list[Any]) -> Edits | None:
    places = list(islice(_differences(old, new), _MAX_SWAPPED + 1))
    if len(places) > _MAX_SWAPPED or any(b - a == 1 for a, b in pairwise(places)):
        return None
    origins = {old[at]: at for at in places}
    swapped = [(at, origins.pop(new[at], at)) for at in places]
    return None if any(starmap(eq, swapped)) else Edits(0, 0, (), (), (), swapped)


def _edit(old: list[Any], new: list[Any], start: int, tail: int) -> Edits:
    stop, middle = len(old) - tail, new[start : len(new) - tail]
    if not middle:
        return Edits(start, stop, range(start, stop), (), ())
    positions = range(start, start + len(middle))
    unclaimed = dict(zip(old[start:stop], count(start), strict=False))
    origins: list[Any] = list(map(unclaimed.pop, middle, repeat(None)))
    kept_count = stop - start - len(unclaimed)
    if kept_count == len(middle):
        return Edits(start, stop, list(unclaimed.values()), origins, ())
    if len(set(new)) < len(new):  # a duplicate always looks like an added key
        raise _bad_key(new)
    if not kept_count:
        return Edits(start, stop, range(start, stop), (), positions)
    kept = list(compress(origins, map(is_not, origins, repeat(None))))
    added = list(compress(positions, map(is_, origins, repeat(None))))
    return Edits(start, stop, list(unclaimed.values()), kept, added)


def _differences(these: list[Any], those: list[Any]) -> Iterator[int]:
    """The positions whose keys may differ. Comparing slices is ten times as fast as any map()."""
    for at in range(0, min(len(these), len(those)), _STRIDE):
        some, others = these[at : at + _STRIDE], those[at : at + _STRIDE]
        if some != others:
            yield from compress(count(at), map(is_not, some, others))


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
