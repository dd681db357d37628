"""windowed: a virtual list, which renders only the rows in view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar

from ...dom import View, each
from ...dom._internal import Array, reader_of_items, view_of
from ...reactive import Readable, Signal
from ...reactive._internal import Live, current_owner, not_callable, plain, run_with_owner
from ._rows import Options, Rows

T = TypeVar("T")

_ROW_HEIGHT = 28


def windowed(
    source: Live[Sequence[T] | None] | Sequence[T] | Array,
    row: Callable[[Readable[T]], object],
    *,
    key: Callable[[T], object] | None = None,
    equals: Callable[[T, T], bool] | None = None,
    row_height: float = _ROW_HEIGHT,
    estimated_height: float | None = None,
    follow: bool = False,
    position: Signal[int] | None = None,
) -> View:
    """As `each`, inside the nearest scrolling ancestor.

    Each row is `row_height` pixels high. With `estimated_height`, they may differ. With `follow`,
    the list stays at its end while the reader is there. `position` is the first row in view.
    """
    for what, fn in (("row", row), ("key", key), ("equals", equals)):
        if not callable(fn) and (fn is not None or what == "row"):
            raise not_callable(f"windowed({what}=...)", fn)
    if estimated_height is not None and row_height != _ROW_HEIGHT:
        raise TypeError("windowed takes row_height or estimated_height, and not both.")
    is_estimate = estimated_height is not None
    name, height = (
        ("estimated_height", estimated_height) if is_estimate else ("row_height", row_height)
    )
    height = plain(height)
    if isinstance(height, bool) or not isinstance(height, (int, float)) or not 1 <= height < inf:
        raise ValueError(f"{name} must be a number of pixels from 1 up, not {height!r}")
    if not isinstance(plain(follow), bool):
        raise TypeError(f"windowed(follow=...) is True or False, and not {follow!r:.80}")
    if position is not None and not isinstance(position, Signal):
        raise TypeError(
            f"windowed(position=...) writes back, so it needs a Signal, not {position!r:.80}"
        )
    read = reader_of_items(source, "windowed")
    options = Options(key or (lambda item: item), height, is_estimate, bool(follow), position)

    def show() -> View:
        rows = Rows(read, options)
        return rows.view(each(rows.items, row, key=key, equals=equals))

    return view_of(lambda: run_with_owner(current_owner(), show))
