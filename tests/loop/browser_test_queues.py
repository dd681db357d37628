"""Each row of the table in docs/event-loop.md: which queue a construct really uses."""

import asyncio

import js
from inside.harness import same
from microtick import Effect, Signal, loop
from pyodide.ffi import create_once_callable
from pyodide.ffi import wrappers as pyodide_wrappers

API = js.eval("({ echo: async (value) => value })")


def queue_of(start):
    """Whether `start(done)` calls `done` at once, before the microtasks run out, or later."""
    phase = "now"

    async def mark():
        nonlocal phase
        phase = "microtask"
        for _ in range(100):
            await loop.Promise.resolve()
        phase = "later"

    def begin(resolve):
        start(lambda *_: resolve(phase))
        loop.spawn(mark())

    return loop.Promise(lambda resolve, _: loop.queue_task(lambda: begin(resolve)))


async def awaiting(make, done):
    await make()
    done()


def under_spawn(make):
    return lambda done: loop.spawn(awaiting(make, done))


def in_a_task(make):
    return lambda done: asyncio.Task(
        awaiting(make, done), loop=asyncio.get_running_loop(), eager_start=True
    )


async def nothing():
    pass


def finished():
    future = asyncio.get_running_loop().create_future()
    future.set_result(None)
    return future


def write(done):
    signal = Signal(0)
    effect = Effect(lambda: signal.value and (done(), effect.dispose()))
    signal.value = 1


async def check(expected, *starts):
    same([await queue_of(start) for start in starts], [expected] * len(starts))


async def test_what_runs_at_once():
    await check(
        "now",
        under_spawn(nothing),
        in_a_task(nothing),
        under_spawn(finished),
        in_a_task(finished),
        lambda done: loop.Promise(done),
    )


async def test_what_takes_a_microtask():
    await check(
        "microtask",
        loop.queue_microtask,
        write,
        lambda done: loop.Promise.resolve().then(done),
        lambda done: loop.Promise.call(API, "echo").then(done),
        lambda done: js.queueMicrotask(create_once_callable(done)),
        under_spawn(loop.Promise.resolve),
        under_spawn(lambda: loop.spawn(nothing())),
    )


async def test_what_takes_a_task():
    await check(
        "later",
        loop.queue_task,
        loop.set_timeout,
        lambda done: pyodide_wrappers.set_timeout(done, 0),
        lambda done: js.Promise.resolve().then(done),
        lambda done: asyncio.get_running_loop().call_soon(done),
        lambda done: asyncio.get_running_loop().call_later(0.001, done),
        lambda done: asyncio.create_task(awaiting(nothing, done)),
        lambda done: finished().add_done_callback(done),
        lambda done: loop.Promise.resolve(finished()).then(done),
        in_a_task(loop.Promise.resolve),
        in_a_task(js.Promise.resolve),
        under_spawn(js.Promise.resolve),
        in_a_task(lambda: asyncio.sleep(0)),
        under_spawn(lambda: asyncio.sleep(0)),
        under_spawn(loop.next_task),
        under_spawn(loop.painted),
    )
