import copy
import datetime as dt
import enum
import gc
import operator
import pickle
import weakref
from collections import namedtuple
from dataclasses import InitVar, dataclass
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

import pytest
from microtick import Computed, Effect, Signal, flush, untracked


def runs_of(source):
    seen = []
    Effect(lambda: seen.append(source.value))
    seen.clear()
    return seen


@dataclass(frozen=True)
class Frozen:
    x: object


class Array:
    def __eq__(self, other):
        raise AssertionError("== was called")


Point = namedtuple("Point", "x y")
Colour = enum.Enum("Colour", "RED BLUE")
NOON = dt.datetime(2026, 1, 1, 12, tzinfo=dt.UTC)
SHARED = [1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (float("nan"), float("nan")),
        (1000, int("1000")),
        (1.5, 3 / 2),
        ("ab", "".join("ab")),
        (None, None),
        (True, True),
        (b"x", bytes([120])),
        (Colour.RED, Colour.RED),
        (NOON, NOON.replace()),
        (Decimal("NaN"), Decimal("NaN")),
        ((1, (float("nan"), "a")), (1, (float("nan"), "a"))),
        (Point(1, 2), Point(1, 2)),
        (Frozen((1, 2)), Frozen((1, 2))),
    ],
)
def test_a_write_that_cannot_matter_wakes_nothing(old, new):
    signal = Signal(old)
    seen, received = runs_of(signal), []
    signal.value = new
    signal.subscribe(lambda *change: received.append(change))
    signal.value = old
    flush()
    assert seen == received == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (1, 1.0),
        (1, True),
        (0, False),
        (0.0, -0.0),
        (1.0, (1.0,)),
        ((1,), (1.0,)),
        ((1, 2), Point(1, 2)),
        (Decimal("1.0"), Decimal("1.00")),
        (NOON, NOON.astimezone(dt.timezone(dt.timedelta(hours=1)))),
        (SHARED, SHARED),
        ((SHARED,), (SHARED,)),
        (Frozen(SHARED), Frozen(SHARED)),
        (frozenset({1}), frozenset({True})),
        (Array(), Array()),
        ((Array(),), (Array(),)),
    ],
)
def test_every_other_write_is_a_change(old, new):
    signal = Signal(old)
    seen = runs_of(signal)
    signal.value = new
    flush()
    flush()
    assert len(seen) == 1
    assert seen[0] is new


def test_changes_in_place_wake():
    items = Signal([])
    seen = runs_of(Computed(lambda: len(items.value)))
    items.value += ["a"]
    flush()
    with items.mutate() as value:
        value.append("b")
    flush()
    assert seen == [1, 2]


def test_mutate_overrules_equals():
    items = Signal([], equals=operator.is_)
    seen = runs_of(items)
    items.value += [1]
    flush()
    assert seen == []
    with items.mutate():
        pass
    flush()
    assert seen == [[1]]


def test_equals_is_asked_once_for_a_write():
    asked = []
    signal = Signal("a", equals=lambda old, new: asked.append((old, new)) or old == new.lower())
    seen = [runs_of(signal), runs_of(signal)]
    signal.value = "A"
    signal.value = "b"
    flush()
    assert (seen, asked) == ([["b"], ["b"]], [("a", "A"), ("a", "b")])


@pytest.mark.parametrize("equals", [None, operator.eq])
def test_there_and_back_runs_nothing_even_if_somebody_looked(equals):
    signal = Signal("a", equals=equals)
    upper = Computed(lambda: signal.value.upper())
    seen = runs_of(signal), runs_of(upper)
    signal.value = "b"
    assert upper.value == "B"
    signal.value = "a"
    flush()
    assert seen == ([], [])


def test_subscribers_hear_every_change_at_once_even_in_a_burst():
    signal, received = Signal(0), []
    for i in range(100):
        signal.value = i
    stop = signal.subscribe(lambda new, old: received.append((new, old)))
    for i in range(100, 150):
        signal.value = i
    stop()
    stop()
    signal.value = -1
    assert received == [(i, i - 1) for i in range(100, 150)]


def test_a_failing_subscriber_stops_no_other():
    signal, received = Signal(0), []
    signal.subscribe(lambda new, old: 1 / 0)
    signal.subscribe(lambda new, old: received.append(new))
    with pytest.raises(ZeroDivisionError):
        signal.value = 1
    assert received == [signal.value] == [1]


def test_what_a_subscriber_reads_does_not_subscribe_the_writer():
    signal, other, runs = Signal(0), Signal(0), []
    signal.subscribe(lambda *_: other.value)
    Effect(lambda: runs.append(signal.update(lambda n: n + 1)))
    other.value = 1
    flush()
    assert len(runs) == 1


def test_a_burst_inside_untracked_does_not_hide_the_next_read():
    signal, seen = Signal(0), []

    def effect():
        if not seen:
            with untracked():
                for i in range(50):
                    signal.value = i
        seen.append(signal.value)

    Effect(effect)
    signal.value = -1
    flush()
    assert seen == [49, -1]


def test_a_subclass_keeps_its_class_and_its_setter():
    class Clamped(Signal):
        @Signal.value.setter
        def value(self, value):
            Signal.value.fset(self, min(value, 10))

    signal = Clamped(0)
    seen = runs_of(signal)
    for i in range(100):
        signal.value = i
    flush()
    assert (type(signal), seen) == (Clamped, [10])


def test_a_signal_is_let_go_after_its_burst():
    signal = Signal[int](0)
    for i in range(100):
        signal.value = i
    assert repr(signal) == "Signal(99)"
    dead = weakref.ref(signal)
    del signal
    flush()
    gc.collect()
    assert dead() is None


def test_a_subscriber_hears_each_change_of_a_long_burst_once():
    signal, received = Signal(0), []
    stop = signal.subscribe(lambda new, old: received.append((old, new)))
    values = [*range(1, 20), 19, 19.0, *range(20), True, "a"]
    for value in values:
        signal.value = value
    changes = [0, *values[:19], *values[20:]]
    assert repr(received) == repr(list(pairwise(changes)))
    for value in "bcdefghijk":
        signal.value = value
    stop()
    signal.value = "z"
    assert (received[-1], Computed(lambda: signal.value).value) == (("j", "k"), "z")


@pytest.mark.parametrize(
    ("equals", "wakes"),
    [
        (operator.eq, True),
        (lambda old, new: old == new, True),
        (operator.is_, False),
        (lambda old, new: old is new, False),
    ],
)
def test_a_change_in_place_counts_unless_equals_goes_by_identity(equals, wakes):
    signal, seen = Signal([1], equals=equals), []
    effect = Effect(lambda: seen.append(len(signal.value)))
    signal.value += [2]
    flush()
    effect.dispose()
    assert seen == [1, 2][: 1 + wakes]


def test_what_a_frozen_dataclass_keeps_beside_its_fields_is_compared():
    @dataclass(frozen=True)
    class Price:
        amount: int
        rate: InitVar[int]

        def __post_init__(self, rate):
            object.__setattr__(self, "gross", self.amount * rate)

        @cached_property
        def label(self):
            return str(self.gross)

    signal, changes = Signal(Price(1, 2)), []
    signal.subscribe(lambda new, _: changes.append(new.gross))
    assert signal.value.label == "2"
    signal.value = Price(1, 2)
    signal.value = Price(1, 3)
    assert changes == [3]


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_signal_is_copied_in_mid_burst_without_its_readers(clone):
    signal = Signal(0)
    effect = Effect(lambda: signal.value and None)
    for number in range(20):
        signal.value = number
    twin = clone(signal)
    double = Computed(lambda: 2 * twin.value)
    assert double.value == 38
    twin.value = 1
    assert (double.value, signal.value) == (2, 19)
    effect.dispose()
