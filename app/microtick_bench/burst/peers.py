"""The burst in wybthon and reaktiv, whose signals are written by a call."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from microtick.timing import own_copy

from .contestants import timed


def call(setters: list[Any], values: Sequence[object]) -> None:
    first, second, third = setters
    for value in values:
        first(value)
        second(value)
        third(value)


async def with_wybthon(paragraphs: list[Any], values: Any) -> float:
    from wybthon import create_effect, create_root, create_signal, flush

    pairs = [create_signal(0) for _ in paragraphs]

    def show(paragraph: Any, read: Any) -> None:
        create_effect(read, lambda value: setattr(paragraph, "textContent", value))

    def root(dispose: Any) -> Any:
        for paragraph, (read, _) in zip(paragraphs, pairs, strict=True):
            show(paragraph, read)
        return dispose

    def work() -> None:
        own_copy(call)([write for _, write in pairs], values)
        flush()

    dispose = create_root(root)
    flush()
    took = await timed(work, paragraphs, values[-1])
    dispose()
    return took


async def with_reaktiv(paragraphs: list[Any], values: Any) -> float:
    import reaktiv

    signals = [reaktiv.Signal(0) for _ in paragraphs]
    effects = [
        reaktiv.Effect(partial(lambda p, signal: setattr(p, "textContent", signal()), *pair))
        for pair in zip(paragraphs, signals, strict=True)
    ]

    def work() -> None:
        with reaktiv.batch():
            own_copy(call)([signal.set for signal in signals], values)

    took = await timed(work, paragraphs, values[-1])
    for effect in effects:
        effect.dispose()
    return took
