"""The limit on how deep views nest in one render."""

from __future__ import annotations

import sys

MAX_DEPTH = 500

# Python's own limit is raised as the views go deeper, so that a component has as much room at the
# bottom as at the top. Building calls only Python functions, which use none of the browser's stack.
_LEVELS_PER_STEP = 10
_FRAMES_PER_STEP = 8 * _LEVELS_PER_STEP

# Never freed: Python frees nested views recursively, and a thousand overflow the browser's stack.
_never_freed: list[object] = []


class _Depth:
    __slots__ = ("_exceeded", "_levels")

    def __init__(self) -> None:
        self._levels = 0
        self._exceeded = False

    def enter(self, content: object) -> bool:
        """Go one level down, or return False.

        After one error nothing more is nested until the render is over. Otherwise a view that
        contains itself twice would take exponential time.
        """
        if self._exceeded:
            _never_freed.append(content)
            return False
        if self._levels == MAX_DEPTH:
            self._exceeded = True
            _never_freed.append(content)
            raise RecursionError(
                f"Views are nested more than {MAX_DEPTH} deep, and the rest was left out. "
                "Does a component hold itself, with no condition that ends it?"
            )
        self._levels += 1
        if not self._levels % _LEVELS_PER_STEP:
            sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_PER_STEP)
        return True

    def leave(self) -> None:
        if not self._levels % _LEVELS_PER_STEP:
            sys.setrecursionlimit(sys.getrecursionlimit() - _FRAMES_PER_STEP)
        self._levels -= 1
        if not self._levels:
            self._exceeded = False


depth = _Depth()
