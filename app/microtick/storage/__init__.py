"""stored: a signal that is kept in localStorage, as {"format": 1, "version": ..., "value": ...}."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from ..bridge import JsModule, create_proxy, javascript_error, require_browser
from ..reactive import Effect, Signal
from ..reactive._internal import not_callable, plain, report_error, run_with_owner

__all__ = ["stored"]

T = TypeVar("T")

_FORMAT = 1
_store = JsModule("stored", lambda load: load("storage/_store")())
_entries: dict[str, _Entry] = {}


def stored(
    key: str, default: T, *, version: int = 1, migrate: Callable[[Any, int], T] | None = None
) -> Signal[T]:
    """A signal of a JSON value that outlasts a reload, and is the same in every tab."""
    require_browser("stored")
    if not isinstance(key, str) or not key:
        raise TypeError(f"stored needs a key first, and got {key!r:.80}")
    if type(version) is not int:
        raise TypeError(f"The version of {key!r} must be a whole number, not {version!r}")
    if migrate is not None and not callable(migrate):
        raise not_callable("stored(migrate=...)", migrate)
    if key not in _entries:
        _entries[key] = run_with_owner(None, _Entry, key, default, version, migrate)
    if (in_use := _entries[key].version) != version:
        raise ValueError(f"{key!r} is already stored with version {in_use}, and not {version}.")
    return _entries[key].signal


def _refuse_a_repeated_key(pairs: list[tuple[str, object]]) -> None:
    if len(dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"two keys of a dict would both be saved as {key!r}. Use only str keys.")


def _plain_or_refuse(value: object) -> object:
    if (own := plain(value)) is value:
        raise TypeError(f"{type(value).__name__} {value!r:.60} is not one")
    return own


class _Entry:
    """One for each key, for the life of the page."""

    def __init__(
        self, key: str, default: object, version: int, migrate: Callable[[Any, int], object] | None
    ) -> None:
        self._key, self.version, self._migrate = key, version, migrate
        self._default = self._serialize(default)
        self._synced = self._default  # the serialized value when the signal last matched the store
        self._checked: str | None = None  # the stored text that was last parsed or backed up
        self._last_problem = ""
        self._is_behind = False  # whether another tab's last write could not be read
        self.signal: Signal[Any] = Signal(default, name=key)
        self._load()
        _store.watch(key, create_proxy(self._on_storage_event))
        Effect(self._save)  # so that many writes in a row are one

    def _serialize(self, value: object) -> str:
        try:
            saved = {"format": _FORMAT, "version": self.version, "value": value}
            text = json.dumps(saved, allow_nan=False, ensure_ascii=False, default=_plain_or_refuse)
            json.loads(text, object_pairs_hook=_refuse_a_repeated_key)
            return text
        except (TypeError, ValueError) as error:
            raise TypeError(f"stored({self._key!r}) holds only JSON values: {error}") from None

    def _deserialize(self, text: str) -> object:
        match json.loads(text):
            case {"format": 1, "version": int(version), "value": value}:
                if version == self.version:
                    return value
                if version > self.version or self._migrate is None:
                    why = "the app's is older" if version > self.version else "there is no migrate="
                    raise ValueError(f"it has version {version}, and {why}")
                return run_with_owner(None, self._migrate, value, version)
        raise ValueError("stored() did not write it")

    def _load(self) -> None:
        try:
            text = _store.read(self._key)
            if (found := self._parse_or_back_up(text or self._default)) is not None:
                self._checked = text
                if found[1] != self._synced:
                    self.signal.value, self._synced = found
        except javascript_error() as error:
            self._report_storage_error(error)

    def _on_storage_event(self) -> None:
        """Another tab has written. It may be a newer app, which will write many times more."""
        try:
            text = _store.read(self._key)
            value = self._deserialize(text or self._default)
            serialized = self._serialize(value)
        except javascript_error() as error:
            self._report_storage_error(error)
        except Exception:
            if not self._is_behind:  # later ones are backed up only before they are overwritten
                self._is_behind = True
                self._load()
        else:
            self._checked, self._is_behind = text, False
            if serialized != self._synced:
                self.signal.value, self._synced = value, serialized

    def _parse_or_back_up(self, text: str) -> tuple[object, str] | None:
        """The value and its serialized form. Unreadable text is backed up, and gives None."""
        try:
            value = self._deserialize(text)
            return value, self._serialize(value)
        except Exception as error:
            names = (f"{self._key}.unreadable.{number}" for number in count(1))
            backup_key = next(name for name in names if _store.read(name) in (None, text))
            _store.write(backup_key, text)  # if this fails, so does the write that would replace it
            self._checked = text
            problem = ValueError(
                f"stored({self._key!r}) cannot read what was saved: {error}. "
                f"It is kept in localStorage as {backup_key!r}."
            )
            problem.__cause__ = error
            report_error(problem)
            return None

    def _save(self) -> None:
        try:
            if (text := self._serialize(self.signal.value)) == self._synced:
                return
            if (current := _store.read(self._key)) and current != self._checked:
                self._parse_or_back_up(current)
            _store.write(self._key, text)
        except TypeError as error:
            report_error(error)
        except javascript_error() as error:
            self._report_storage_error(error)
        else:
            self._checked, self._synced, self._last_problem = text, text, ""

    def _report_storage_error(self, error: Any) -> None:
        why = "is full" if error.name == "QuotaExceededError" else "is blocked"
        if why != self._last_problem:
            self._last_problem = why
            report_error(
                OSError(f"stored({self._key!r}) lasts only until a reload: localStorage {why}.")
            )
