"""Which rows of a long list are in view, and how much empty space stands for the others."""

from __future__ import annotations

from math import ceil
from typing import NamedTuple

SPARE_ROWS = 4  # on each side


class Window(NamedTuple):
    rows: range
    above: float  # pixels
    below: float


def window(count: int, row_height: float, offset: float, viewport: float, tallest: float) -> Window:
    """`offset` is how far the list's top has scrolled out of a view that is `viewport` high.

    A list that would be higher than `tallest` is given that height, and its middle scrolls faster.
    Its ends scroll as usual, so that there is room for the rows above and below the view.
    """
    whole = count * row_height
    height = min(whole, tallest)
    offset = max(0, min(offset, height - viewport))
    position = offset  # in the list at its whole height
    if whole > height:
        end = max(height / 100, viewport + (SPARE_ROWS + 2) * row_height)
        through = (offset - end) / (height - viewport - 2 * end)
        position += (whole - height) * max(0, min(1, through))
    first = max(0, int(position // row_height) - SPARE_ROWS)
    stop = min(count, ceil((position + viewport) / row_height) + SPARE_ROWS)
    above = offset - (position - first * row_height)
    return Window(range(first, stop), above, max(0, height - above - (stop - first) * row_height))
