"""Python's side of the terminal and of `breakpoint()` under `microtick serve`."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable
from functools import partial
from types import FrameType

from ._warnings import is_user_code

_HELP = "breakpoint(): p EXPRESSION prints, n steps over, s steps in, c or Cancel continues.\n\n"


def _location() -> str:
    """The user's file and line that is printing, as a prefix for the text."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and not is_user_code(frame):
        frame = frame.f_back
    if frame is None or not frame.f_code.co_filename.endswith(".py"):
        return ""
    return f"{frame.f_code.co_filename}:{frame.f_lineno}: "


def locate_writes(tell: Callable[[str], object]) -> None:
    """Call `tell` before each write. JavaScript cannot ask during one, which releases the GIL."""

    def located(write: Callable[[str], int], text: str) -> int:
        tell(_location())
        return write(text)

    for stream in (sys.stdout, sys.stderr):
        stream.write = partial(located, stream.write)  # type: ignore[method-assign]


class _Dialog(io.StringIO):
    """pdb's input and output. Each question shows what pdb has written since the last one."""

    def __init__(self, ask: Callable[[str], str]) -> None:
        super().__init__()
        self._ask = ask

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return self._ask(_HELP + written) + "\n"


def take_breakpoints(ask: Callable[[str], str] | None) -> None:
    """`ask` shows a text, and waits for a line. A worker has no way to."""

    def stop() -> None:
        if ask is None:
            print("breakpoint() cannot stop a worker. Use print.", file=sys.stderr)
            return
        import pdb

        dialog = _Dialog(ask)
        debugger = pdb.Pdb(stdin=dialog, stdout=dialog, nosigint=True, readrc=False)
        debugger.set_trace(sys._getframe(1))

    sys.breakpointhook = stop
