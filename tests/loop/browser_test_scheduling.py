"""microtick.loop wherever Pyodide runs: on a page, in a worker and under Node."""

import asyncio
import gc
import time
import weakref
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

import js
from inside.harness import raises, reported, same, sleep
from microtick import Effect, Scope, Signal, flush, loop
from microtick.loop import Promise, spawn
from microtick.loop._jobs import jobs, js_promises, queues
from pyodide.ffi import JsException, can_run_sync, run_sync

API = js.eval("""({
    echo: async (value) => value,
    fail: async (reason) => { throw reason ?? new RangeError("too far"); },
    failAtOnce() { throw new RangeError("at once"); },
    callNow: (fn) => fn(),
    callLater: (fn) => new Promise((done) => setTimeout(() => done(fn()))),
    field: async (options) => options.headers.accept,
})""")


def live_proxies():
    import pyodide_js

    pyodide_js._module.enable_pyproxy_allocation_tracing()
    return pyodide_js._module.pyproxy_alloc_map.size


@contextmanager
def unhandled():
    """The tracebacks of rejections that would have gone to the console."""
    seen, report = [], queues.reportRejection
    queues.reportRejection = seen.append
    try:
        yield seen
    finally:
        queues.reportRejection = report


async def outcome(promise):
    try:
        return await promise
    except BaseException as error:
        return error


# Callbacks


async def test_a_cancelled_callback_never_runs_and_cancel_is_harmless_later():
    seen = []
    for schedule in (loop.queue_microtask, loop.queue_task, loop.set_timeout):
        handle = schedule(lambda: seen.append("cancelled"))
        handle.cancel()
        handle.cancel()
        done = []
        await Promise(lambda ok, _, s=schedule, done=done: done.append(s(ok)))
        done[0].cancel()
    await sleep(0)
    same(seen, [])


async def test_an_interval_survives_an_error_and_may_cancel_itself():
    ticks = []

    def start(done, _):
        def tick():
            ticks.append(1)
            if len(ticks) == 3:
                handle.cancel()
                done()
            elif len(ticks) == 1:
                raise KeyError("first tick")

        handle = loop.set_interval(tick, 1)

    with reported() as errors:
        await Promise(start)
        await sleep(15)
    same((len(ticks), len(errors)), (3, 1))
    assert "in tick" in errors[0]


async def test_an_async_callback_is_spawned():
    async def later(done):
        done(await Promise.resolve("ran"))

    same(await Promise(lambda done, _: loop.queue_task(lambda: later(done))), "ran")


async def test_timers_end_with_their_scope_even_when_they_rearm():
    seen = []

    def again():
        seen.append("again")
        loop.set_timeout(again)

    with Scope() as scope:
        again()
        loop.set_interval(lambda: seen.append("interval"), 1)
    while seen.count("again") < 3 or "interval" not in seen:
        await sleep(1)
    scope.dispose()
    seen.clear()
    await sleep(15)
    same(seen, [])


async def test_a_timer_that_disposes_its_scope_starts_nothing_more():
    seen = []
    with Scope() as scope:
        loop.set_timeout(lambda: (scope.dispose(), loop.set_timeout(lambda: seen.append(1))))
    await sleep(0)
    await sleep(10)
    same(seen, [])


async def test_an_effect_that_runs_again_cancels_its_timer():
    text, seen = Signal("a"), []

    def debounce():
        value = text.value
        loop.set_timeout(lambda: seen.append(value))

    effect = Effect(debounce)
    text.value = "b"
    flush()
    await sleep(5)
    effect.dispose()
    same(seen, ["b"])


async def test_nothing_is_left_after_a_hundred_thousand_callbacks():
    ran = []

    async def many():
        baseline = (live_proxies(), len(jobs))
        for schedule, count in (
            (loop.queue_microtask, 40_000),
            (loop.queue_task, 1000),
            (loop.set_timeout, 1000),
        ):
            for _ in range(count):
                schedule(lambda: ran.append(1))
                schedule(lambda: ran.append("cancelled")).cancel()
        for _ in range(8000):
            Promise.resolve(1).then(ran.append)
            loop.set_interval(print, 60_000).cancel()
        await Promise.all([Promise.call(API, "callNow", lambda: 1) for _ in range(100)])
        await Promise.all([loop.next_task(), sleep(0)])
        gc.collect()
        assert live_proxies() <= baseline[0], (live_proxies(), baseline)
        same((len(jobs), len(js_promises)), (baseline[1], 0))

    await sleep(0)  # asyncio's own wake-up is over
    await spawn(many())
    same((len(ran), set(ran)), (50_000, {1}))


async def test_a_handle_lets_go_of_its_callback():
    for cancel in (True, False):

        def fn():
            pass

        handle, dead = loop.set_timeout(fn), weakref.ref(fn)
        del fn
        if cancel:
            handle.cancel()
        await sleep(0)
        same(dead(), None)


def test_bad_arguments_raise_at_the_call():
    waiting, promise = len(jobs), Promise.resolve()
    for schedule in (
        *(loop.queue_microtask, loop.queue_task, loop.request_frame, loop.set_timeout, Promise),
        *(lambda fn: loop.set_interval(fn, 1), promise.catch, promise.finally_),
    ):
        for wrong in (None, "print", 5):
            with raises(TypeError, repr(wrong)):
                schedule(wrong)
    with raises(TypeError, "then"):
        promise.then(5)
    for timer in (loop.set_timeout, loop.set_interval, lambda _, ms: loop.sliced([], ms)):
        for wrong in ("5", None, True, 1j):
            with raises(TypeError, "milliseconds"):
                timer(print, wrong)
        for wrong in (float("nan"), float("inf"), -float("inf"), 2**31, 10**400):
            with raises(ValueError, "finite"):
                timer(print, wrong)
    with raises(ValueError, "above 0"):
        loop.sliced([], 0)
    with raises(TypeError, "not iterable"):
        loop.sliced(5)
    with raises(TypeError, r"spawn\(f\(\)\)"):
        spawn(outcome)
    with raises(TypeError, "no method 'missing'"):
        Promise.call(API, "missing")
    same(len(jobs), waiting)


async def test_any_finite_real_number_is_a_delay():
    await Promise.all([sleep(ms) for ms in (-5, -(10**400), 0.5, Fraction(1, 3))])


# Promises


async def test_values_and_exceptions_keep_their_identity():
    value, error = {"then": [10**30]}, KeyError("mine")

    async def fail():
        raise error

    assert await Promise.resolve(value).then(lambda x: x).finally_(list) is value
    assert (await Promise.all([Promise.resolve(value), value]))[0] is value
    assert await spawn(fail()).then(print).catch(lambda caught: [caught]) == [error]
    assert await outcome(Promise.all([sleep(0), Promise.reject(error)])) is error


async def test_awaiting_a_rejection_again_does_not_grow_its_traceback():
    import traceback

    promise = Promise.resolve(0).then(lambda x: 1 / x)
    depths = [len(traceback.extract_tb((await outcome(promise)).__traceback__)) for _ in range(3)]
    same(len(set(depths)), 1)


async def test_a_rejection_with_no_exception_is_caught_as_it_is_and_raised_as_an_error():
    same(await Promise.reject("no").catch(lambda reason: reason), "no")
    with raises(RuntimeError, "'no'"):
        await Promise.reject("no")


async def test_only_a_rejection_that_nobody_handles_is_reported():
    def divide(x):
        return 1 / x

    with unhandled() as seen:
        Promise.resolve(0).then(divide).then(print).finally_(list)
        late = Promise.reject(KeyError("handled a microtask later"))
        loop.queue_microtask(lambda: late.catch(repr))
        Promise.all([Promise.reject(KeyError(1)), Promise.reject(KeyError(2))]).catch(repr)
        await loop.next_task()
        await loop.next_task()
    [traceback] = seen
    assert "in divide\n    return 1 / x" in traceback, traceback


async def test_call_reaches_an_api_with_no_task_between():
    seen = []
    timer = loop.queue_task(lambda: seen.append("task"))
    await Promise.call(API, "echo", "hi").then(lambda x: seen.append((x, len(seen))))
    timer.cancel()
    same(seen[0], ("hi", 0))
    same(await Promise.call(js.Blob.new(js.Array.of("é")), "text"), "é")
    response = await Promise.call(js, "fetch", "data:text/plain,fetched")
    same(await Promise.call(response, "text"), "fetched")
    same(await Promise.call(API, "field", {"headers": {"accept": "json"}}), "json")
    same(await Promise.call(API, "callLater", lambda: 7), 7)
    same(await Promise.call(js.JSON, "parse", "null"), None)


async def test_call_turns_every_failure_of_the_api_into_a_rejection():
    mine = KeyError("from a callback")

    def fail():
        raise mine

    async def failures():
        baseline = live_proxies()
        for method, text in (("fail", "too far"), ("failAtOnce", "at once")):
            error = await outcome(Promise.call(API, method))
            assert isinstance(error, JsException) and text in str(error), error
        same(await Promise.call(API, "fail", "a string").catch(lambda x: x), "a string")
        assert await outcome(Promise.call(API, "callNow", fail)) is mine
        assert live_proxies() <= baseline

    await spawn(failures())


async def test_a_javascript_promise_or_any_awaitable_is_followed():
    class Awaitable:
        def __await__(self):
            yield from sleep(0).__await__()
            return "awaited"

    same(await Promise.resolve(API.echo(1)).then(lambda x: API.echo(x + 1)), 2)
    same(
        await Promise.all([Awaitable(), Promise.resolve().then(lambda _: Awaitable())]),
        ["awaited"] * 2,
    )


# spawn and asyncio


async def test_spawn_starts_at_once_and_keeps_its_context():
    variable, seen = ContextVar("variable"), []

    async def child(name):
        seen.append(variable.get())
        variable.set(name)
        for wait in (Promise.resolve, lambda: asyncio.sleep(0), lambda: asyncio.sleep(0.001)):
            await wait()
            same(variable.get(), name)
        return await Promise(lambda done, _: loop.set_timeout(lambda: done(variable.get())))

    variable.set("outer")
    children = [spawn(child("a")), spawn(child("b"))]
    same((seen, variable.get()), (["outer", "outer"], "outer"))
    chained = Promise.resolve().then(lambda _: variable.get())
    variable.set("changed")
    same(await Promise.all([*children, chained]), ["a", "b", "outer"])


async def test_spawn_is_not_tracked_by_the_effect_that_calls_it():
    signal, runs = Signal(0), []

    async def read():
        runs.append(signal.value)

    effect = Effect(lambda: spawn(read()))
    signal.value = 1
    flush()
    effect.dispose()
    same(runs, [0])


async def test_a_spawned_coroutine_awaits_what_asyncio_offers():
    async def child():
        future = asyncio.get_running_loop().create_future()
        loop.set_timeout(lambda: future.set_result("future"))
        queue = asyncio.Queue()
        loop.set_timeout(lambda: queue.put_nowait("queue"), 2)
        async with asyncio.Lock():
            results = [await future, await queue.get(), await API.echo("js")]
        results += await asyncio.gather(asyncio.sleep(0, "sleep"), Promise.resolve("promise"))
        return [*results, await asyncio.create_task(asyncio.wait_for(sleep(0), 30))]

    same(await spawn(child()), ["future", "queue", "js", "sleep", "promise", None])


async def test_a_task_that_awaits_a_promise_can_time_out_and_the_promise_goes_on():
    keys = []
    promise = Promise(lambda ok, _: keys.append(ok))
    with raises(TimeoutError):
        await asyncio.wait_for(promise, 0.001)
    keys[0]("late")
    same(await promise, "late")


async def test_a_cancelled_future_rejects():
    future = asyncio.get_running_loop().create_future()
    both = [Promise.resolve(future).catch(type), spawn(outcome(future)).then(type)]
    future.cancel()
    same(await Promise.all(both), [asyncio.CancelledError] * 2)


async def test_what_needs_a_task_says_so_and_leaves_the_callers_alone():
    async def timeout():
        async with asyncio.timeout(0):
            await sleep(1)

    async def group():
        async with asyncio.TaskGroup():
            pass

    mine = asyncio.current_task()
    for coroutine in (timeout(), group(), asyncio.wait_for(sleep(0), 1)):
        error = await outcome(spawn(coroutine))
        assert "asyncio.create_task" in error.__notes__[0], error
    assert asyncio.current_task() is mine and not mine.cancelling()


async def test_callbacks_run_while_a_task_is_suspended_by_stack_switching():
    if not can_run_sync():
        return

    async def child():
        await Promise.resolve()
        await sleep(1)
        return asyncio.current_task()

    async def blocking():
        return run_sync(sleep(1).then(lambda _: "switched"))

    mine = asyncio.current_task()
    same(run_sync(spawn(child())), None)
    same(await spawn(blocking()), "switched")
    assert asyncio.current_task() is mine


# Yielding


async def test_painted_and_next_task_come_after_all_microtasks():
    for wait in (loop.next_task, loop.painted):
        seen = []
        done = wait().then(lambda _, seen=seen: len(seen))
        chain = Promise.resolve()
        for _ in range(20):
            chain = chain.then(seen.append)
        same(await done, 20)


def test_request_frame_says_where_there_are_no_frames():
    if hasattr(js, "requestAnimationFrame"):
        loop.request_frame(print).cancel()
    else:
        with raises(RuntimeError, "draws none"):
            loop.request_frame(print)


async def test_sliced_yields_every_item_once_and_in_order():
    for make in (range, lambda n: list(range(n)), lambda n: iter(range(n))):
        for count in (0, 1, 5000):
            items = [item async for chunk in loop.sliced(make(count), 0.1) for item in chunk]
            same(items, list(range(count)))


async def test_sliced_gives_way_after_each_item_that_overruns_the_budget():
    seen = []

    async def work():
        async for chunk in loop.sliced("abc", budget_ms=1):
            seen.extend(chunk)
            loop.queue_task(lambda: seen.append("task"))
            end = time.perf_counter() + 0.003
            while time.perf_counter() < end:
                pass

    await spawn(work())
    same(seen, ["a", "task", "b", "task", "c", "task"])
