"""stored: a signal that is kept in localStorage, as {"format": 1, "version": ..., "value": ...}."""

from __future__ import annotations

import json
from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from ..bridge import Half, javascript_error, lend, need_browser
from ..reactive import Effect, Signal
from ..reactive._internal import call_as, not_callable, report

__all__ = ["stored"]

T = TypeVar("T")

_FORMAT = 1
_store = Half("stored", lambda load: load("storage/_store")())
_entries: dict[str, _Entry] = {}


def stored(
    key: str, default: T, *, version: int = 1, migrate: Callable[[Any, int], T] | None = None
) -> Signal[T]:
    """A signal of a JSON value that outlasts a reload, and is the same in every tab."""
    need_browser("stored")
    if not isinstance(key, str) or not key:
        raise TypeError(f"stored needs a key first, and got {key!r:.80}")
    if type(version) is not int:
        raise TypeError(f"The version of {key!r} must be a whole number, not {version!r}")
    if migrate is not None and not callable(migrate):
        raise not_callable("stored(migrate=...)", migrate)
    if key not in _entries:
        _entries[key] = call_as(None, _Entry, key, default, version, migrate)
    if (in_use := _entries[key].version) != version:
        raise ValueError(f"{key!r} is already stored with version {in_use}, and not {version}.")
    return _entries[key].signal


class _Entry:
    """One for each key, for the life of the page."""

    def __init__(
        self, key: str, default: object, version: int, migrate: Callable[[Any, int], object] | None
    ) -> None:
        self._key, self.version, self._migrate = key, version, migrate
        self._default = self._spell(default)
        self._in_step = self._default  # what the signal held when it last agreed with the store
        self._seen: str | None = None  # the text in the store that is known to be readable
        self._trouble = ""
        self._is_behind = False  # whether another tab's last write could not be read
        self.signal: Signal[Any] = Signal(default, name=key)
        self._load()
        _store.watch(key, lend(self._follow))
        Effect(self._save)  # so that many writes in a row are one

    def _spell(self, value: object) -> str:
        try:
            return json.dumps(
                {"format": _FORMAT, "version": self.version, "value": value}, allow_nan=False
            )
        except (TypeError, ValueError) as error:
            raise TypeError(f"stored({self._key!r}) holds only JSON values: {error}") from None

    def _value_of(self, text: str) -> object:
        match json.loads(text):
            case {"format": 1, "version": int(version), "value": value}:
                if version == self.version:
                    return value
                if version > self.version or self._migrate is None:
                    why = "the app's is older" if version > self.version else "there is no migrate="
                    raise ValueError(f"it has version {version}, and {why}")
                return call_as(None, self._migrate, value, version)
        raise ValueError("stored() did not write it")

    def _load(self) -> None:
        try:
            text = _store.read(self._key)
            if (found := self._readable(text or self._default)) is not None:
                self._seen = text
                if found[1] != self._in_step:
                    self.signal.value, self._in_step = found
        except javascript_error() as error:
            self._complain(error)

    def _follow(self) -> None:
        """Another tab has written. It may be a newer app, which will write many times more."""
        try:
            text = _store.read(self._key)
            value = self._value_of(text or self._default)
            spelling = self._spell(value)
        except javascript_error() as error:
            self._complain(error)
        except Exception:
            if not self._is_behind:  # later ones are put aside only before they are replaced
                self._is_behind = True
                self._load()
        else:
            self._seen, self._is_behind = text, False
            if spelling != self._in_step:
                self.signal.value, self._in_step = value, spelling

    def _readable(self, text: str) -> tuple[object, str] | None:
        """The value and its spelling. What cannot be read is put aside, and gives None."""
        try:
            value = self._value_of(text)
            return value, self._spell(value)
        except Exception as error:
            names = (f"{self._key}.unreadable.{number}" for number in count(1))
            aside = next(name for name in names if _store.read(name) in (None, text))
            _store.write(aside, text)  # if this fails, so does the write that would replace it
            self._seen = text
            problem = ValueError(
                f"stored({self._key!r}) cannot read what was saved: {error}. "
                f"It is kept in localStorage as {aside!r}."
            )
            problem.__cause__ = error
            report(problem)
            return None

    def _save(self) -> None:
        try:
            if (text := self._spell(self.signal.value)) == self._in_step:
                return
            if (there := _store.read(self._key)) and there != self._seen:
                self._readable(there)
            _store.write(self._key, text)
        except TypeError as error:
            report(error)
        except javascript_error() as error:
            self._complain(error)
        else:
            self._seen, self._in_step, self._trouble = text, text, ""

    def _complain(self, error: Any) -> None:
        why = "is full" if error.name == "QuotaExceededError" else "is blocked"
        if why != self._trouble:
            self._trouble = why
            report(OSError(f"stored({self._key!r}) lasts only until a reload: localStorage {why}."))
