"""throttled and debounced. Times are only ever compared from below, so a busy machine passes."""

import time
from itertools import pairwise

import js
from inside.harness import raises, same, scope, sleep
from microtick import Computed, Effect, Signal, debounced, flush, loop, throttled
from microtick.loop._jobs import jobs


async def until(is_done):
    for _ in range(3000):
        if is_done():
            return
        await sleep(10)
    raise AssertionError("it never came")


def follow(make, source, clock=time.perf_counter):
    seen = []
    with scope():
        result = make(source)
        Effect(lambda: seen.append((result.value, clock())))
    return result, seen


async def test_a_frame_takes_one_value_and_computes_only_that():
    n, runs, frames = Signal(0), [], [0]
    heavy = Computed(lambda: runs.append(n.value) or n.value)

    def count_frames():
        frames[0] += 1
        loop.request_frame(count_frames)

    with scope():
        count_frames()
    result, seen = follow(throttled, heavy, lambda: frames[0])
    for n.value in range(1, 300):
        await loop.next_task()
    await until(lambda: result.value == 299)
    same(runs, [value for value, _ in seen])
    assert all(a[1] < b[1] for a, b in pairwise(seen[1:])), seen


async def test_a_period_lets_the_first_change_through_and_ends_on_the_last():
    n = Signal(0)
    result, seen = follow(lambda source: throttled(source, ms=40), n)
    n.value = 1
    flush()
    same(result.value, 1)
    for n.value in range(2, 30):
        await sleep(4)
    await until(lambda: result.value == 29)
    assert len(seen) - 2 <= (seen[-1][1] - seen[1][1]) / 0.035, seen


async def test_a_pause_starts_again_at_each_change():
    typed = Signal("")
    result, seen = follow(lambda source: debounced(source, ms=60), typed)
    times = {}
    for typed.value in ("a", "ab", "abc"):
        times[typed.value] = time.perf_counter()
        await sleep(25)
    await until(lambda: result.value == "abc")
    assert all(when - times[value] > 0.055 for value, when in seen[1:]), seen


async def test_an_unread_result_still_has_the_value_of_its_time():
    n = Signal(0)
    with scope():
        result = throttled(n, ms=10_000)
    n.value = 1
    flush()
    n.value = 2
    flush()
    same(result.value, 1)
    with raises(AttributeError):
        result.value = 3


async def test_an_error_and_a_change_in_place_are_followed_too():
    for make in (
        throttled,
        lambda source: throttled(source, 1),
        lambda source: debounced(source, 1),
    ):
        items = Signal([])
        with scope():
            first, whole = make(lambda items=items: items.value[0]), make(items)
        length = Computed(lambda whole=whole: len(whole.value))
        same(length.value, 0)
        with raises(IndexError):
            first.value
        with items.mutate() as value:
            value.append(7)
        await until(lambda length=length: length.value == 1)
        same(first.value, 7)


async def test_they_end_with_their_owner():
    n, waiting = Signal(0), len(jobs)
    with scope() as owner:
        results = [throttled(n), throttled(n, ms=5), debounced(n, ms=5)]
    for n.value in (1, 2):
        flush()
    owner.dispose()
    n.value = 3
    await sleep(40)
    same([result.value for result in results], [0, 1, 0])
    assert len(jobs) <= waiting and n._targets is None


async def test_a_tab_without_frames_gets_the_last_value():
    js.eval("window.frames_ = requestAnimationFrame; requestAnimationFrame = () => 0")
    try:
        result, _ = follow(throttled, n := Signal(0))
        n.value = 1
        await until(lambda: result.value == 1)
    finally:
        js.eval("requestAnimationFrame = frames_")


def test_misuse():
    with raises(TypeError, "Pass the signal itself"):
        throttled(3)
    with raises(TypeError, r"debounced\(ms=...\) must be a number"):
        debounced(Signal(0), ms="300")
