"""What the keys and the buttons do, beside moving through the talk."""

from contextlib import suppress

import js
from microtick import Signal, loop

from .. import contents, session_storage
from ..measuring.experiments import runner_of, running, stop_all
from ..slides import presented
from . import place

notes_shown = Signal(False)
overlay = Signal("")  # what covers the page: "black", "overview", "help", "setup" or "preflight"
message = Signal("")  # of the speaker's window being blocked, for one
offers_undo = Signal(False)
_timers: list[loop.Handle] = []


def flip(signal: Signal[bool]) -> None:
    signal.value = not signal.peek()


def toggle_overlay(name: str) -> None:
    overlay.value = "" if overlay.peek() == name else name


def set_full_screen(on: bool) -> None:
    with suppress(TypeError):  # a phone may have no full screen, and a frame may refuse it
        if on:
            loop.Promise.call(js.document.documentElement, "requestFullscreen").catch(
                lambda _: None
            )
        elif js.document.fullscreenElement:
            loop.Promise.call(js.document, "exitFullscreen").catch(lambda _: None)


def toggle_full_screen() -> None:
    set_full_screen(not js.document.fullscreenElement)


def toggle_presenting() -> None:
    overlay.value = ""
    place.toggle()
    set_full_screen(presented.peek())


def start() -> None:
    """A clicker's start button."""
    if not is_checking():
        overlay.value = ""
    place.resume()
    set_full_screen(True)


def set_up() -> None:
    place.resume()
    overlay.value = "setup"


def say(text: str, *, undo: bool = False) -> None:
    """Show a message for a while."""
    while _timers:
        _timers.pop().cancel()
    message.value, offers_undo.value = text, undo
    if text:
        _timers.append(loop.set_timeout(lambda: say(""), 8000))


def _start_afresh() -> None:
    if (entry := place.shown.peek()) is not None:
        for press in entry.slide.presses:
            press.arrive()


def reset() -> None:
    """Forget all results and guesses. Edited code is kept: each editor has its own reset."""
    stop_all()
    for name in contents.CHAPTERS:
        getattr(contents.load(name), "reset", lambda: None)()
    session_storage.reset_all()
    _start_afresh()
    say("All results are cleared.", undo=True)


def undo_reset() -> None:
    if session_storage.before_reset.peek():
        stop_all()
        for name in contents.CHAPTERS:
            contents.load(name)  # so that its signals exist
        session_storage.undo_reset()
        say("The results are back.")


def is_checking() -> bool:
    return running.value is runner_of("preflight")


def preflight() -> None:
    overlay.value = "preflight"
    runner_of("preflight").start()
