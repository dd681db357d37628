"""Text that survives a reload. Where storage is blocked, full or damaged, it lasts until then."""

import json
from contextlib import suppress
from functools import cache

from microtick import Signal

VERSION = 1
PREFIX = "microtick.draft."


def _decode(stored: object) -> str | None:
    if isinstance(stored, str):
        with suppress(ValueError, RecursionError):
            match json.loads(stored):
                case {"version": version, "text": str(text)} if version == VERSION:
                    return text
    return None


@cache
def draft(key: str, default: str) -> Signal[str]:
    """The one signal of the draft `key`. Writing `default` to it forgets the draft."""
    import js
    from pyodide.ffi import JsException

    stored = None
    with suppress(JsException, AttributeError):
        stored = _decode(js.localStorage.getItem(PREFIX + key))
    text = Signal(default if stored is None else stored)

    def save(new: str, _: str) -> None:
        with suppress(JsException, AttributeError):
            if new == default:
                js.localStorage.removeItem(PREFIX + key)
            else:
                js.localStorage.setItem(PREFIX + key, json.dumps({"version": VERSION, "text": new}))

    text.subscribe(save)
    return text
