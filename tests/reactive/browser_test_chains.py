"""Chains far longer than the browser's stack."""

import gc
import weakref

from inside.harness import raises, same
from microtick import Computed, Effect, Signal, flush, loop
from microtick.reactive._internal import run_with_owner


def chain(source, length, read=True):
    last = source
    for _ in range(length):
        last = Computed(lambda previous=last: previous.value + 1)
        if read:
            last.value
    return last


def test_ten_thousand_links_are_watched_updated_unwatched_and_freed():
    source, seen = Signal(0), []
    first = Computed(lambda: 1 // (1 - source.value % 2) * source.value)
    last = chain(first, 10_000)
    effect = Effect(lambda last=last: seen.append(last.value))
    source.value = 1
    with raises(ZeroDivisionError):
        flush()
    source.value = 2
    flush()
    effect.dispose()
    source.value = 4
    same([*seen, last.value], [10_000, 10_002, 10_004])
    dead = weakref.ref(first)
    del first, last, effect
    gc.collect()
    assert dead() is None


def test_a_watched_chain_is_collected_whole():
    source = Signal(0)
    last = chain(source, 10_000)
    run_with_owner(None, Effect, lambda last=last: last.value)
    dead = weakref.ref(source)
    del source, last
    gc.collect()
    assert dead() is None


def test_a_chain_that_was_never_read_is_freed():
    source = Signal(0)
    dead = weakref.ref(source)
    last = chain(source, 10_000, read=False)
    del source, last
    assert dead() is None


def test_a_first_read_of_three_hundred_links_works():
    same(chain(Signal(0), 300, read=False).value, 300)


def test_a_first_read_too_deep_raises_and_is_not_remembered():
    source = Signal(0)
    links = [source]
    for _ in range(3000):
        links.append(chain(links[-1], 1, read=False))
    for _ in range(2):
        with raises(RecursionError):
            links[-1].value
    same([link.value for link in links[::100]], list(range(0, 3001, 100)))
    source.value = 1
    same(links[-1].value, 3001)


async def test_long_promise_chains_run_and_are_freed():
    never = last = loop.Promise(lambda *_: None)
    for _ in range(10_000):
        last = last.then(abs)
    dead = weakref.ref(last)
    del last, never
    assert dead() is None

    def count_down(n):
        return loop.Promise.resolve(n - 1).then(count_down) if n else "done"

    same(await count_down(10_000), "done")
