"""A form's reset. Its signals take the controls' defaults, unless the app wrote them meanwhile.

The browser resets the controls only after the `reset` event, so _forms.js reports three steps: the
event begins, the controls are about to be read, and they have been read.
"""

from __future__ import annotations

from ...reactive._internal import WriteLog
from .._codes import RESET_BEGINS, RESET_ENDS, RESET_READS, RESETS
from ..patch._patch import listeners


class _Resets:
    def __init__(self) -> None:
        # Comparing values would not do: `onreset` may keep a value by writing the same one again.
        self._written = WriteLog()
        self._pending = 0  # one script may reset several forms
        self._reading = False

    def overrules(self, signal: object) -> bool:
        """Whether a control is reporting its default, and the app has written `signal` since."""
        return self._reading and signal in self._written

    def _handle_event(self, step: int, _: object) -> None:
        self._reading = step == RESET_READS
        if step == RESET_BEGINS:
            self._pending += 1
        elif step == RESET_ENDS:
            self._pending -= 1
        if self._pending and not self._reading:
            self._written.start()
        else:
            self._written.stop()
        if not self._pending:
            self._written.clear()


resets = listeners[RESETS] = _Resets()
