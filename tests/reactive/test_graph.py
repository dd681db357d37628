import asyncio
import gc
import subprocess
import sys
import traceback
import weakref

import pytest
from microtick import Computed, CycleError, Effect, Scope, Signal, bind, flush, loop


def test_the_second_of_three_effects_fails_alone():
    signal, ran = Signal(0), []
    Effect(lambda: ran.append(("first", signal.value)))
    Effect(lambda: 1 / (1 - signal.value))
    line = sys._getframe().f_lineno - 1
    Effect(lambda: ran.append(("third", signal.value)))
    signal.value = 1
    with pytest.raises(ZeroDivisionError) as caught:
        flush()
    assert ran[2:] == [("first", 1), ("third", 1)]
    assert traceback.extract_tb(caught.tb)[-1][:2] == (__file__, line)


def test_several_failures_come_as_a_group_and_the_effects_live_on():
    signal, seen = Signal(1), []
    for _ in range(2):
        Effect(lambda: seen.append(1 / signal.value))
    signal.value = 0
    with pytest.raises(ExceptionGroup) as caught:
        flush()
    signal.value = 2
    flush()
    assert (len(caught.value.exceptions), seen) == (2, [1, 1, 0.5, 0.5])


def test_an_effect_that_fails_at_first_or_in_its_clean_up_is_disposed():
    signal, runs = Signal(0), []
    with pytest.raises(ZeroDivisionError):
        Effect(lambda: runs.append("a") or 1 / signal.value)
    Effect(lambda: runs.append(("b", signal.value)) or (lambda: 1 / 0))
    signal.value = 1
    with pytest.raises(ZeroDivisionError):
        flush()
    signal.value = 2
    flush()
    assert runs == ["a", ("b", 0)]


def test_a_computed_keeps_its_error_until_an_input_changes():
    signal, runs = Signal(0), []
    inverse = Computed(lambda: runs.append(1) or 1 / signal.value)
    depths = set()
    for _ in range(3):
        with pytest.raises(ZeroDivisionError) as caught:
            inverse.value
        depths.add(len(traceback.extract_tb(caught.tb)))
    signal.value = 2
    assert (inverse.value, len(runs), len(depths)) == (0.5, 2, 1)


def test_a_dropped_computed_is_collected_and_a_dropped_effect_is_not():
    signal, seen = Signal(0), []
    computed = Computed(lambda: signal.value)
    computed.value
    Effect(lambda c=computed: c.value).dispose()
    dead = weakref.ref(computed)
    del computed
    assert dead() is None
    Effect(lambda: seen.append(signal.value))
    gc.collect()
    signal.value = 1
    flush()
    assert seen == [0, 1]


@pytest.mark.parametrize("watched", [False, True])
def test_stacked_diamonds_cost_linear_work(watched):
    #    top
    #   /   \
    # left right    60 times over: 2**60 paths
    #   \   /
    #    top
    source = top = Signal(0)
    runs = []
    for _ in range(60):
        left, right = (Computed(lambda t=top: runs.append(1) or t.value) for _ in range(2))
        top = Computed(lambda a=left, b=right: runs.append(1) or max(a.value, b.value))
        top.value
    if watched:
        Effect(lambda: top.value)
    runs.clear()
    source.value = 1
    flush()
    assert (top.value, len(runs)) == (1, 180)


def test_a_cycle_is_named_and_can_be_broken():
    closed = Signal(True)
    a = Computed(lambda: b.value if closed.value else 0, name="alpha")
    b = Computed(lambda: c.value + 1, name="beta")

    @Computed
    def c():
        return a.value + 1

    with pytest.raises(CycleError, match="alpha -> beta -> c -> alpha"):
        a.value
    closed.value = False
    assert (b.value, a.value) == (2, 0)


def test_effects_that_wake_each_other_are_stopped_named_and_still_usable():
    a, b, on = Signal(0), Signal(0), Signal(True)
    doubled = Computed(lambda: b.value)

    @Effect
    def ping():
        b.value = a.value + 1

    @Effect
    def pong():
        if doubled.value and on.peek():
            a.value = doubled.value + 1

    with pytest.raises(CycleError, match=r"100 rounds.*(ping, pong|pong, ping)"):
        flush()
    on.value = False
    a.value = -5
    flush()
    assert b.value == -4


def test_a_scope_ends_all_that_it_owns_even_if_a_clean_up_fails():
    signal, log = Signal(0), []
    with Scope() as scope:
        Effect(lambda: log.append(signal.value) or (lambda: log.append("outer")))
        Effect(lambda: lambda: 1 / 0)
        with Scope():
            Effect(lambda: lambda: log.append("inner"))
    with pytest.raises(ZeroDivisionError):
        scope.dispose()
    signal.value = 1
    flush()
    assert log == [0, "inner", "outer"]
    with pytest.raises(RuntimeError, match="disposed"), scope:
        pass


def test_an_owner_runs_before_the_effect_that_it_is_about_to_end():
    item, seen = Signal("a"), []

    @Effect
    def outer():
        Effect(lambda: seen.append(item.peek() and item.value.upper()))
        item.value

    item.value = "b"
    flush()
    assert seen == ["A", "B"]


def test_an_interrupt_leaves_the_graph_usable():
    signal = Signal(0)

    def first():
        if signal.value == 1:
            raise KeyboardInterrupt
        return signal.value

    inner = Computed(first)
    outer = Computed(lambda: inner.value + 1)
    outer.value
    signal.value = 1
    with pytest.raises(KeyboardInterrupt):
        outer.value
    signal.value = 2
    assert outer.value == 3


async def fetch():
    pass


@pytest.mark.parametrize(
    "make",
    [lambda: Effect(fetch), lambda: Computed(fetch), lambda: Computed(lambda: fetch()).value],
)
def test_an_async_function_is_pointed_to_resource(make):
    with pytest.raises(TypeError, match="Resource"):
        make()


def test_on_a_host_the_flush_rides_each_asyncio_loop():
    signal, seen = Signal(0), []
    Effect(lambda: seen.append(signal.value))

    async def write(value):
        signal.value = value - 1
        signal.value = value
        await asyncio.sleep(0)

    asyncio.run(write(10))
    asyncio.run(write(20))
    assert seen == [0, 10, 20]


@pytest.mark.parametrize(
    "call",
    [
        lambda: loop.queue_microtask(print),
        lambda: loop.set_timeout(print, 1),
        lambda: loop.request_frame(print),
        lambda: loop.Promise.resolve(1),
        lambda: loop.spawn(fetch()),
        lambda: loop.sliced([]),
        loop.painted,
        lambda: bind("p", Signal(0)),
    ],
)
def test_on_a_host_the_browser_half_says_what_it_needs(call):
    with pytest.raises(RuntimeError, match="needs a browser"):
        call()


def test_importing_the_library_loads_nothing_private():
    code = (
        "import microtick, sys; print({m.split('.')[1] for m in sys.modules if 'microtick.' in m})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert eval(loaded) == {"reactive", "bridge", "loop", "dom"}


def test_scopes_nested_past_the_stack_are_disposed_from_the_inside_out():
    top = scope = Scope()
    log = []
    for n in range(5000):
        with scope:
            Effect(lambda n=n: lambda: log.append(n))
            scope = Scope()
    top.dispose()
    assert log == list(range(5000))[::-1]
