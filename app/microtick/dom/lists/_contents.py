"""Tells which dicts of a list were changed in place, so that the other rows need not run again.

It notes each key and value at every depth, and later compares them by identity. That works for data
as JSON gives it, and every pass runs at C's speed.
"""

from __future__ import annotations

import gc
from bisect import bisect
from itertools import accumulate, chain, compress, count
from operator import is_not
from typing import Any, NamedTuple

from ...reactive._internal import is_immutable

_MOST_MEMBERS_FOR_EACH_ROW = 32  # past that, comparing costs more than running the holes


class Contents(NamedTuple):
    rows: int
    shape: list[Any]  # the lengths of the rows, and then other lengths and keys
    members: list[object]  # the values of the rows, and then those of each deeper level

    def rows_changed_since(self, earlier: Contents) -> list[int] | None:
        """Their positions, or None if that cannot be told."""
        if self.shape != earlier.shape:
            return None
        changed = list(compress(count(), map(is_not, self.members, earlier.members)))
        lengths = self.shape[: self.rows]
        if changed and changed[-1] >= sum(lengths):
            return None
        if lengths.count(width := lengths[0]) == self.rows:
            return [at // width for at in changed]
        ends = list(accumulate(lengths))
        return [bisect(ends, at) for at in changed]


def contents_of(rows: list[Any]) -> Contents | None:
    """None if the rows are no dicts, or hold an object that can change unseen."""
    if not rows or type(rows[0]) is not dict or set(map(type, rows)) != {dict}:
        return None
    # If the first holds such an object, the others need no walk.
    return contents_of_dicts(rows[:1]) and contents_of_dicts(rows)


def contents_of_dicts(rows: list[Any]) -> Contents | None:
    """For rows that are known to be dicts."""
    shape: list[Any] = []
    members: list[object] = []
    dicts = rows
    lists: list[Any] = []
    while dicts or lists:
        lengths = list(map(len, dicts + lists))
        total = sum(lengths)
        if len(members) + total > _MOST_MEMBERS_FOR_EACH_ROW * len(rows):  # a cycle ends here too
            return None
        # Five times as fast as values(). It also gives keys that are no strings, hence the check.
        found = gc.get_referents(*dicts, *lists)
        kinds = set(map(type, found))
        if len(found) != total or not all(map(is_immutable, kinds - {dict, list})):
            return None
        shape += lengths
        shape += chain.from_iterable(dicts)
        members += found
        dicts = [each for each in found if type(each) is dict] if dict in kinds else []
        lists = [each for each in found if type(each) is list] if list in kinds else []
    return Contents(len(rows), shape, members)
