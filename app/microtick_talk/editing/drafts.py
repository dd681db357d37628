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


def _write(store: str, name: str, field: str, value: object, **more: object) -> None:
    import js
    from pyodide.ffi import JsException

    with suppress(JsException, AttributeError):
        if value is None:
            getattr(js, store).removeItem(name)
        else:
            getattr(js, store).setItem(name, json.dumps({"version": VERSION, field: value} | more))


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


def versions(key: str) -> list[str]:
    """Every tab's text, the latest first."""
    displaced = _read("localStorage", _DISPLACED + key, "texts")
    texts = [saved(key), *(displaced if isinstance(displaced, list) else ())]
    return list(dict.fromkeys(text for text in texts if isinstance(text, str)))


def _keep(key: str, latest: str | None, others: list[str]) -> None:
    displaced = [text for text in others if text != latest][:_MOST_DISPLACED]
    _write("localStorage", _DISPLACED + key, "texts", displaced or None)
    save(key, latest)


def _was_typed_here(key: str) -> bool:
    """A duplicated tab starts with a copy of the session, so only a reload can be believed."""
    import js

    visits = js.performance.getEntriesByType("navigation")
    reloaded = any(visit.type == "reload" for visit in visits)
    return reloaded and _read("sessionStorage", PREFIX + key, "typed") is True


@cache
def draft(key: str, default: str) -> Signal[str]:
    """The one signal of the draft `key`. Writing `default` to it forgets this tab's draft."""
    texts = (saved(key, "sessionStorage"), saved(key), default)
    text = Signal(next(found for found in texts if found is not None))
    typed_here = _was_typed_here(key)

    def store(new: str, old: str) -> None:
        """An edit replaces only a text that this tab wrote. Any other may be another tab's."""
        nonlocal typed_here
        others = [other for other in versions(key) if other != old or not typed_here]
        typed_here = new not in others
        _write("sessionStorage", PREFIX + key, "text", new, typed=typed_here)
        _keep(key, None if new == default else new, others)

    text.subscribe(store)
    return text


def other_versions(key: str, default: str) -> View:
    """A button that goes round the texts that other tabs have left, if there are any."""
    text = draft(key, default)

    def others() -> list[str]:
        return [other for other in versions(key) if other != text.value]

    def swap() -> None:
        mine = text.peek()
        text.value = next(iter(others()), mine)
        rest = [other for other in versions(key) if other != mine]
        _keep(key, saved(key), rest + [mine] * (mine != default))

    return html(t"""
        <button class="small other-draft" hidden={(lambda: not others())} onclick={swap}
            title="Your text here is kept">Another tab’s version</button>""")
