"""windowed: a virtual list, which renders only the rows in view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar

from ...dom import View, each
from ...dom._internal import view_of
from ...reactive import Readable
from ...reactive._internal import Live, current_owner, getter_for, not_callable, run_with_owner
from ._rows import FixedRows, MeasuredRows

T = TypeVar("T")

_ROW_HEIGHT = 28


def windowed(
    source: Live[Sequence[T] | None] | list[T] | tuple[T, ...] | range,
    row: Callable[[Readable[T]], object],
    *,
    key: Callable[[T], object] | None = None,
    equals: Callable[[T, T], bool] | None = None,
    row_height: float = _ROW_HEIGHT,
    estimated_height: float | None = None,
) -> View:
    """As `each`, inside the nearest scrolling ancestor.

    Each row is `row_height` pixels high. With `estimated_height`, they may differ.
    """
    for what, fn in (("row", row), ("key", key), ("equals", equals)):
        if not callable(fn) and (fn is not None or what == "row"):
            raise not_callable(f"windowed({what}=...)", fn)
    if estimated_height is not None and row_height != _ROW_HEIGHT:
        raise TypeError("windowed takes row_height or estimated_height, and not both.")
    name, height, kind = "row_height", row_height, FixedRows
    if estimated_height is not None:
        name, height, kind = "estimated_height", estimated_height, MeasuredRows  # type: ignore[assignment]
    if isinstance(height, bool) or not isinstance(height, (int, float)) or not 1 <= height < inf:
        raise ValueError(f"{name} must be a number of pixels from 1 up, not {height!r}")
    fixed = isinstance(source, (list, tuple, range))
    read = (lambda: source) if fixed else getter_for(source, "The source of windowed")  # type: ignore[arg-type]

    def show() -> View:
        rows = kind(read, key or (lambda item: item), height)
        return rows.view(each(lambda: rows.shown.value.items, row, key=key, equals=equals))

    return view_of(lambda: run_with_owner(current_owner(), show))
