"""The six variants in Python, for the browser and Node alike. styles.js has the same.

`file` is the JavaScript object that both read through, so only the language differs.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from microtick.loop import Promise, spawn
from pyodide.ffi import JsException, create_proxy

from .rules import TEXT, Sample


class Tally:
    """Counts the reads and checks each. A bad one is noted and not raised, so the rest can end."""

    __slots__ = ("checked", "failure", "in_flight", "max_in_flight", "started", "wanted")

    def __init__(self) -> None:
        self.wanted = self.started = self.in_flight = self.max_in_flight = self.checked = 0
        self.failure = ""

    def start(self) -> bool:
        """Whether another read is due. If so, it now counts as in flight."""
        if self.started >= self.wanted:
            return False
        self.started += 1
        self.in_flight += 1
        if self.in_flight > self.max_in_flight:
            self.max_in_flight = self.in_flight
        return True

    def check(self, text: object) -> None:
        if text == TEXT:
            self.in_flight -= 1
            self.checked += 1
        else:
            self.fail(f"a read gave {text!r}, not {TEXT!r}")

    def fail(self, error: object) -> None:
        self.in_flight -= 1
        self.stop(str(error))

    def stop(self, why: str) -> None:
        self.failure = self.failure or why
        self.wanted = 0

    def report(self, ms: float) -> Sample:
        return Sample(
            ms=ms, checked=self.checked, max_in_flight=self.max_in_flight, failure=self.failure
        )


@contextmanager
def _lent(callback: Callable[[Any, Any], None]) -> Iterator[Any]:
    """One proxy serves all the reads: making one for each would cost more than the call."""
    proxy = create_proxy(callback)
    try:
        yield proxy
    finally:
        proxy.destroy()


def _pending() -> tuple[Promise[None], Callable[[], None]]:
    resolvers: list[Callable[[], None]] = []
    return Promise(lambda resolve, _: resolvers.append(resolve)), resolvers[0]


async def callback_parallel(file: Any, tally: Tally) -> None:
    def done(error: object, text: object = None) -> None:
        if error:
            tally.fail(error)
        else:
            tally.check(text)
        if not tally.in_flight:
            finish()

    finished, finish = _pending()
    read = file.read
    with _lent(done) as callback:
        while tally.start():
            read(callback)
        await finished


async def callback_sequential(file: Any, tally: Tally) -> None:
    def following() -> None:
        if tally.start():
            read(callback)
        else:
            finish()

    def done(error: object, text: object = None) -> None:
        if error:
            tally.fail(error)
        else:
            tally.check(text)
        following()

    finished, finish = _pending()
    read = file.read
    with _lent(done) as callback:
        following()
        await finished


def promise_parallel(file: Any, tally: Tally) -> Promise[Any]:
    reads = []
    while tally.start():
        read = Promise.call(file, "promised")
        reads.append(read.then(tally.check, tally.fail))
    return Promise.all(reads)


def promise_sequential(file: Any, tally: Tally) -> Promise[None]:
    def following() -> None:
        if tally.start():
            Promise.call(file, "promised").then(arrived, failed)
        else:
            finish()

    def arrived(text: object) -> None:
        tally.check(text)
        following()

    def failed(error: object) -> None:
        tally.fail(error)
        following()

    finished, finish = _pending()
    following()
    return finished


async def await_parallel(file: Any, tally: Tally) -> None:
    async def one() -> None:
        try:
            tally.check(await Promise.call(file, "promised"))
        except JsException as error:
            tally.fail(error)

    reads = []
    while tally.start():
        reads.append(spawn(one()))
    await Promise.all(reads)


async def await_sequential(file: Any, tally: Tally) -> None:
    while tally.start():
        try:
            tally.check(await Promise.call(file, "promised"))
        except JsException as error:
            tally.fail(error)


async def asyncio_parallel(file: Any, tally: Tally) -> None:
    """A control: Pyodide's own await, which resumes in a task and not in a microtask."""

    async def one() -> None:
        try:
            tally.check(await promised())
        except JsException as error:
            tally.fail(error)

    promised = file.promised
    running = asyncio.get_running_loop()
    reads = []
    while tally.start():
        reads.append(asyncio.Task(one(), loop=running, eager_start=True))
    await asyncio.gather(*reads)


async def asyncio_sequential(file: Any, tally: Tally) -> None:
    async def each() -> None:
        while tally.start():
            try:
                tally.check(await promised())
            except JsException as error:
                tally.fail(error)

    promised = file.promised
    await asyncio.create_task(each())


VARIANTS: dict[str, dict[str, Callable[[Any, Tally], Awaitable[object]]]] = {
    "callback": {"parallel": callback_parallel, "sequential": callback_sequential},
    "promise": {"parallel": promise_parallel, "sequential": promise_sequential},
    "await": {"parallel": await_parallel, "sequential": await_sequential},
    "asyncio": {"parallel": asyncio_parallel, "sequential": asyncio_sequential},
}
