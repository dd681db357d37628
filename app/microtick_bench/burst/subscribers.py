"""Signals that call someone during each write."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from microtick import Signal
from microtick.timing import now, own_copy

from ..checks import check
from .contestants import write_all


class WithListeners:
    """The plainest setter that skips equal values and calls its listeners."""

    __slots__ = ("_value", "listeners")

    def __init__(self, value: int) -> None:
        self._value = value
        self.listeners: list[Callable[[int, int], object]] = []

    def subscribe(self, listener: Callable[[int, int], object]) -> None:
        self.listeners.append(listener)

    @property
    def value(self) -> int:
        return self._value

    @value.setter
    def value(self, value: int) -> None:
        old = self._value
        if value != old:
            self._value = value
            for listener in self.listeners:
                listener(value, old)


async def told(make: Callable[[int], Any], values: Sequence[object]) -> float:
    """The time to write `values` to three of `make(0)`, each with one subscriber."""
    cells = [make(0) for _ in range(3)]
    last = None

    def on_change(new: object, old: object) -> None:
        nonlocal last
        last = old

    for cell in cells:
        cell.subscribe(on_change)
    work = partial(own_copy(write_all), cells, values)
    start = now()
    work()
    took = now() - start
    check("a subscriber", last, values[-2])
    return took


async def subscribing(signal_count: int, each: int) -> dict[str, float]:
    """The times to `subscribe` to some signals `each` times, and to `stop` all, oldest first."""
    signals = [Signal(0) for _ in range(signal_count)]
    received: list[int] = []
    start = now()
    stops = [s.subscribe(lambda new, _: received.append(new)) for s in signals for _ in range(each)]
    subscribed = now() - start
    for signal in signals:
        signal.value = 1
    start = now()
    for stop in stops:
        stop()
    stopped = now() - start
    for signal in signals:
        signal.value = 2
    check("the subscribers", received, [1] * len(stops))
    return {"subscribe": subscribed, "stop": stopped}
