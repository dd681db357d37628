"""Frees long chains of objects in a loop.

CPython frees a chain recursively, and in a browser some 2,000 links overflow the JavaScript stack,
which kills the interpreter. So a link's `__del__` passes its references to `free_iteratively`, and
every link is freed at the same depth.
"""

from __future__ import annotations

_waiting: list[object] = []


def free_iteratively(parts: list[object], waiting: list[object] = _waiting) -> None:
    """Drop the contents of `parts`, which must hold the caller's last references to them."""
    # The default argument outlives the module's globals when the interpreter exits.
    if waiting:
        waiting += parts
        parts.clear()
    else:
        waiting.append(None)  # keeps the list non-empty while its last real entry is dying
        parts.clear()
        while waiting:
            waiting.pop()
