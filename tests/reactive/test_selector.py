import random

import pytest
from microtick import Computed, Effect, Scope, Signal, flush, selector


def test_a_change_wakes_only_the_two_keys():
    chosen, runs = Signal(1), []
    is_chosen = selector(chosen)
    for key in range(500):
        Effect(lambda key=key: runs.append((key, is_chosen(key))))
    runs.clear()
    chosen.value = 7
    chosen.value = 300
    flush()
    assert runs == [(1, False), (300, True)]


def test_it_is_never_out_of_date_even_after_it_has_ended():
    chance, raw = random.Random(1), Signal(0)
    with Scope() as scope:
        is_chosen = selector(lambda: raw.value % 200)
    marks = [Computed(lambda key=key: is_chosen(key)) for key in range(200)]
    for mark in marks[::3]:
        Effect(lambda mark=mark: mark.value)
    for step in range(300):
        raw.value = chance.randrange(1000)
        if step == 250:
            scope.dispose()
        assert [key for key, mark in enumerate(marks) if mark.value] == [raw.value % 200]
    flush()


def test_an_error_of_the_source_reaches_the_readers_until_it_is_mended():
    n = Signal(1)
    is_chosen = selector(lambda: 6 // n.value)
    mark = Computed(lambda: is_chosen(3))
    assert not mark.value
    n.value = 0
    with pytest.raises(ZeroDivisionError):
        mark.value
    n.value = 2
    assert mark.value
