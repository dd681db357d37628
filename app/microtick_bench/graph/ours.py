"""The graph benchmark's shapes, in microtick's idiom.

Each builds its graph and returns the work to be timed. Effects append what they see to `seen`.
peers.py and preact.js build the same graphs for the peers.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from microtick import Computed, Effect, Scope, Signal, flush

Work = Callable[[], None]
See = Callable[[int], None]


def _write_each(source: Signal[int], writes: int) -> None:
    for i in range(1, writes + 1):
        source.value = i
        flush()


def _plus(node: Any, amount: int) -> Computed[int]:
    return Computed(lambda: node.value + amount)


def _watch(node: Any, see: See) -> None:
    Effect(lambda: see(node.value))


def chain(see: See) -> Work:
    source = Signal(0)
    last: Any = source
    for _ in range(50):
        last = _plus(last, 1)
    _watch(last, see)
    return partial(_write_each, source, 400)


def fan_out(see: See) -> Work:
    source = Signal(0)
    for k in range(200):
        _watch(_plus(source, k), see)
    return partial(_write_each, source, 50)


def diamond(see: See) -> Work:
    source = Signal(0)
    sides = [_plus(source, k) for k in range(10)]
    _watch(Computed(lambda: sum([side.value for side in sides])), see)
    return partial(_write_each, source, 1500)


def switching(see: See) -> Work:
    source, odd, even = Signal(0), Signal(1), Signal(2)
    for _ in range(50):
        _watch(Computed(lambda: odd.value if source.value % 2 else even.value), see)
    return partial(_write_each, source, 150)


def avoidable(see: See) -> Work:
    source = Signal(0)
    last: Any = Computed(lambda: source.value // 100)
    for _ in range(10):
        last = _plus(last, 1)
    _watch(last, see)
    return partial(_write_each, source, 3000)


def many_signals(see: See) -> Work:
    signals = [Signal(0) for _ in range(2000)]
    for signal in signals:
        _watch(signal, see)

    def work() -> None:
        for i in range(1, 9):
            for signal in signals:
                signal.value = i
            flush()

    return work


def write_then_read(see: See) -> Work:
    source = Signal(0)
    double = Computed(lambda: source.value * 2)

    def work() -> None:
        for i in range(1, 10_001):
            source.value = i
            see(double.value)

    return work


def populate(see: See, count: int) -> Callable[[], None]:
    """A signal, a computed and an effect, `count` times. Returns what disposes them."""
    with Scope() as scope:
        kept = [Signal(i) for i in range(count)]
        for signal in kept:
            _watch(_plus(signal, 1), see)
    return scope.dispose


def create_and_dispose(see: See) -> Work:
    return lambda: populate(see, 3000)()
