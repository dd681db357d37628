"""Text that survives a reload. Where storage is blocked, full or damaged, it lasts until then.

A tab keeps its own text. The latest of all is what a new tab gets, and a text that it displaces
is kept beside it, so that two tabs lose nothing.
"""

import json
from contextlib import suppress
from functools import cache

from microtick import Signal, View, html

VERSION = 1
PREFIX = "microtick.draft."
_DISPLACED = "microtick.displaced."
_MOST_DISPLACED = 10


def _read(store: str, name: str, field: str) -> object:
    import js
    from pyodide.ffi import JsException

    with suppress(JsException, AttributeError, TypeError, ValueError, RecursionError):
        match json.loads(getattr(js, store).getItem(name)):
            case {"version": version, **fields} if version == VERSION:
                return fields.get(field)
    return None


def _write(store: str, name: str, field: str, value: object) -> None:
    import js
    from pyodide.ffi import JsException

    with suppress(JsException, AttributeError):
        if value is None:
            getattr(js, store).removeItem(name)
        else:
            getattr(js, store).setItem(name, json.dumps({"version": VERSION, field: value}))


def saved(key: str, store: str = "localStorage") -> str | None:
    text = _read(store, PREFIX + key, "text")
    return text if isinstance(text, str) else None


def save(key: str, text: str | None) -> None:
    _write("localStorage", PREFIX + key, "text", text)


def saved_keys() -> list[str]:
    import js
    from pyodide.ffi import JsException

    with suppress(JsException, AttributeError):
        names = js.Object.keys(js.localStorage)
        return sorted(name.removeprefix(PREFIX) for name in names if name.startswith(PREFIX))
    return []


def _versions(key: str) -> list[str]:
    """Every tab's text, the latest first."""
    displaced = _read("localStorage", _DISPLACED + key, "texts")
    texts = [saved(key), *(displaced if isinstance(displaced, list) else ())]
    return list(dict.fromkeys(text for text in texts if isinstance(text, str)))


def _keep(key: str, texts: list[str]) -> None:
    texts = list(dict.fromkeys(texts))
    displaced = texts[1 : 1 + _MOST_DISPLACED]
    save(key, next(iter(texts), None))
    _write("localStorage", _DISPLACED + key, "texts", displaced or None)


@cache
def draft(key: str, default: str) -> Signal[str]:
    """The one signal of the draft `key`. Writing `default` to it forgets this tab's draft."""
    texts = (saved(key, "sessionStorage"), saved(key), default)
    text = Signal(next(found for found in texts if found is not None))

    def store(new: str, old: str) -> None:
        _write("sessionStorage", PREFIX + key, "text", new)
        _keep(key, [new] * (new != default) + [other for other in _versions(key) if other != old])

    text.subscribe(store)
    return text


def other_versions(key: str, default: str) -> View:
    """A button that goes round the texts that other tabs have left, if there are any."""
    text = draft(key, default)

    def others() -> list[str]:
        return [other for other in _versions(key) if other != text.value]

    def swap() -> None:
        mine = text.peek()
        text.value = next(iter(others()), mine)
        _keep(key, _versions(key) + [mine] * (mine != default))

    return html(t"""
        <button class="small other-draft" hidden={(lambda: not others())} onclick={swap}
            title="Your text here is kept">Another tab’s version</button>""")
