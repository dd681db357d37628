"""The page's side of the speaker's window, which is js/deck/speaker.js."""

import json
from collections.abc import Callable
from typing import Any

import js
from microtick import Effect, Signal
from pyodide.ffi import create_proxy

from ..contents import TITLES
from ..slides import presented
from . import actions, place

_CLOSING = {
    "black": "Ends the black screen",
    "overview": "Closes the overview",
    "help": "Closes the help",
    "setup": "Goes to the next choice, or closes the set-up",
    "preflight": "Closes the pre-flight check",
}

_connection: Signal[Any] = Signal(None)
_is_open = Signal(False)


def _state() -> str:
    entries = place.entries()
    entry = entries[place.index.value]
    state = {
        "place": f"{TITLES[entry.chapter]} · slide {place.index.value + 1} of {len(entries)}",
        "title": entry.slide.title.replace("`", ""),
        "notes": entry.slide.notes,
        "next": (not actions.is_checking() and _CLOSING.get(actions.overlay.value))
        or place.upcoming.value,
        "began": place.began.value,
        "from": entry.start_s,
        "until": entry.start_s + entry.slide.seconds,
        "total": entries[-1].start_s + entries[-1].slide.seconds,
        "index": place.index.value,
        "slides": [[TITLES[e.chapter], e.slide.title.replace("`", "")] for e in entries],
    }
    if not presented.value:
        state |= {"place": "", "title": "The audience sees the essay", "notes": ""}
    return json.dumps(state)


def open_window() -> None:
    if not presented.peek():
        place.toggle()
    if _connection.peek() is None or not _connection.peek().open():
        actions.say("The browser blocked the speaker’s window. Allow pop-ups for this page.")


def connect(module: Any, on_key: Callable[[str, float, bool], None]) -> None:
    """Listen for a speaker's window: a new one, or one that has outlived a reload."""

    def on_message(message: str) -> None:
        told = json.loads(message)
        if told["key"] == "restart":
            place.began.value = float(js.Date.now())
        elif told["key"] == "jump":
            place.show(told["slide"])
        elif told["key"] != "hello":
            on_key(told["key"], told["time"] - js.performance.timeOrigin, told["repeat"])
        else:
            _connection.peek().show(_state())
        _is_open.value = True

    _connection.value = module.connect(create_proxy(on_message))
    Effect(lambda: _is_open.value and _connection.peek().show(_state()))
