import pytest
from microtick import Effect, Signal, flush
from microtick.reactive._internal import WriteLog


@pytest.fixture
def log():
    log = WriteLog()
    yield log
    log.stop()


@pytest.mark.parametrize("equals", [None, lambda old, new: old == new])
@pytest.mark.parametrize("earlier_writes", [0, 1, 20])  # 20 are a burst
@pytest.mark.parametrize("changes", [True, False])
def test_a_write_is_logged_whether_or_not_it_is_a_change(log, equals, earlier_writes, changes):
    signal, other = Signal(0, equals=equals), Signal(0)
    for value in range(1, earlier_writes + 1):
        signal.value = other.value = value
    log.start()
    assert signal not in log
    signal.value += changes
    assert signal in log and other not in log


def test_a_mutation_and_a_write_by_an_effect_are_logged(log):
    items, size = Signal([]), Signal(0)
    effect = Effect(lambda: size.set(len(items.value)))
    log.start()
    with items.mutate() as values:
        values.append(1)
    flush()
    assert items in log and size in log
    effect.dispose()


def test_a_stopped_log_misses_only_the_writes_made_meanwhile(log):
    signal = Signal(0)
    log.start()
    log.stop()
    signal.value = 1
    assert signal not in log
    log.start()
    signal.value = 2
    log.stop()
    assert signal in log
    log.clear()
    assert signal not in log
