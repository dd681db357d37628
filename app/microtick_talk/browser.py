"""The few things that the talk needs from the browser, and the library does not offer."""

import js
from microtick import loop
from microtick.timing import now


def sleep(ms: float) -> loop.Promise[None]:
    return loop.Promise(lambda resolve, _: loop.set_timeout(resolve, ms))


def block(ms: float) -> None:
    """Hold the thread. `time.sleep` would not do: where there is stack switching, it may yield."""
    end = now() + ms
    while now() < end:
        pass


def drop_caret() -> None:
    """Call it when the essay is hidden or made inert.

    A click leaves an unseen caret. If that has no visible place, Chromium searches the whole
    essay for one in every frame, which takes some 15 ms and would spoil each measurement.
    """
    js.getSelection().removeAllRanges()
