"""Whose talk it is, and which slides it has. The address holds all of it, so a link carries it."""

import js
from microtick import Signal

from .decks import SHORTER, Entry, deck, is_named, slides_of

_LONGEST_TEXT = 100

minutes: Signal[int | None] = Signal(None)  # which deck
speaker, event = Signal(""), Signal("")
skipped: Signal[tuple[str, ...]] = Signal(())  # see decks.is_named


def entries() -> list[Entry]:
    return deck(minutes.value, skipped.value)


def _parameters() -> dict[str, str]:
    return {
        "minutes": str(minutes.peek() or ""),
        "speaker": speaker.peek().strip(),
        "event": event.peek().strip(),
        "skip": ",".join(skipped.peek()),
    }


def is_in_the_address() -> bool:
    return any(_parameters().values())


def write_address() -> None:
    url = js.URL.new(js.location.href)
    for name, value in _parameters().items():
        url.searchParams.set(name, value) if value else url.searchParams.delete(name)
    url.search = url.search.replace("%2C", ",").replace("%2F", "/")
    js.history.replaceState(None, "", url.href)


def read_address() -> str:
    """Returns what is wrong with it, if anything is."""
    query = js.URLSearchParams.new(js.location.search)
    asked = {name: (query.get(name) or "").strip() for name in _parameters()}
    speaker.value, event.value = (asked[name][:_LONGEST_TEXT] for name in ("speaker", "event"))
    minutes.value = next((length for length in SHORTER if str(length) == asked["minutes"]), None)
    names = [name.strip() for name in asked["skip"].lower().split(",") if name.strip()]
    known = [n for n in names if any(is_named(*slide, (n,)) for slide in slides_of(None))]
    skipped.value = tuple(known)
    if asked["minutes"] and minutes.peek() is None:
        lengths = " and ".join(map(str, SHORTER))
        return (
            f"The shorter decks take {lengths} minutes, not “{asked['minutes']:.10}”. "
            "This is the full deck."
        )
    if unknown := [name for name in names if name not in known]:
        return f"There is no slide or chapter “{unknown[0]:.30}” that can be skipped."
    return ""


def set_shown(path: str, is_shown: bool) -> None:
    """Tick a slide. A skipped chapter becomes the list of its slides."""
    off = [f"{c}/{s.name}" for c, s in slides_of(None) if is_named(c, s, skipped.peek())]
    skipped.value = tuple(name for name in off if name != path) + (() if is_shown else (path,))
