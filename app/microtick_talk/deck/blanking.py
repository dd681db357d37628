"""A clicker's blank button sends B or a full stop, which a field would take for text."""

import math
from collections.abc import Callable

import js
from microtick import loop

from . import actions

KEYS = ("b", "B", ".")
_PAUSE_MS = 2000  # without typing, after which such a key may be the clicker's
_WAIT_MS = 400  # for the next letter of a word


class BlankingInFields:
    """The key is held back, and blanks the screen. If the speaker types on, it was text."""

    def __init__(self, blank: Callable[[], None]) -> None:
        self._blank = blank
        self._typed_at = -math.inf
        self._held = ""
        self._waiting: loop.Handle | None = None

    def _release(self) -> str:
        if self._waiting is not None:
            self._waiting.cancel()
        held, self._held = self._held, ""
        return held

    def forget(self) -> None:
        """A key has come that is no text, so the speaker has stopped typing."""
        self._release()
        self._typed_at = -math.inf

    def takes(self, key: str, at: float) -> bool:
        """Hears each key that is typed in a field. Says whether the field must not get it."""
        is_black = actions.overlay.peek() == "black"
        if key in KEYS and (self._held == key or (is_black and not self._held)):  # a second press
            self.forget()
            self._blank()
            return True
        if key in KEYS and not self._held and at - self._typed_at > _PAUSE_MS:
            self._held, self._waiting = key, loop.set_timeout(self._blank, _WAIT_MS)
            return True
        if held := self._release():
            actions.overlay.value = ""
            js.document.execCommand("insertText", False, held)
        if key not in KEYS:  # or each further try of the button would be text too
            self._typed_at = at
        return False
