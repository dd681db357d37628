"""The few things that the talk needs from the browser, and the library does not offer."""

from microtick import loop
from microtick.timing import now


def sleep(ms: float) -> loop.Promise[None]:
    return loop.Promise(lambda resolve, _: loop.set_timeout(resolve, ms))


def block(ms: float) -> None:
    """Hold the thread. `time.sleep` would not do: where there is stack switching, it may yield."""
    end = now() + ms
    while now() < end:
        pass
