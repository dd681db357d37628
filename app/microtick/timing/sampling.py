"""How contestants are run: warmed up, in turns, at a size that fits a budget."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from time import perf_counter
from types import FunctionType
from typing import Any, TypeVar

from .statistics import Summary, summary

# Does its work once, and returns the milliseconds that count. Set-up and checks stay outside them.
Contestant = Callable[[], Awaitable[float]]
Progress = Callable[[float, str], object]  # the fraction done, and what is running

T = TypeVar("T")

_MIN_SAMPLES = 3


def now() -> float:
    """Milliseconds, on the finest clock there is."""
    return perf_counter() * 1000


def own_copy(fn: Callable[..., None]) -> Callable[..., None]:
    """A copy of `fn` with its own bytecode, since CPython specializes that for the types seen."""
    return FunctionType(fn.__code__.replace(), fn.__globals__)


async def sample_in_turns(
    contestants: Mapping[str, Callable[[], Awaitable[T]]],
    *,
    samples: int,
    warmups: int = 1,
    budget_ms: float | None = None,
    between: Callable[[], Awaitable[object]] | None = None,
    progress: Progress | None = None,
) -> dict[str, list[T]]:
    """Run each contestant once per round, so that a slowdown of the machine affects all alike.

    Gives what each returned, without the warm-ups. The order rotates. Past `budget_ms`, it stops
    as soon as there are three samples.
    """
    names = list(contestants)
    results: dict[str, list[T]] = {name: [] for name in names}
    rounds = warmups + samples
    began = now()
    for turn in range(rounds):
        shift = turn % len(names)
        for position, name in enumerate(names[shift:] + names[:shift]):
            if progress is not None:
                progress((turn + position / len(names)) / rounds, name)
            if between is not None:
                await between()
            result = await contestants[name]()
            if turn >= warmups:
                results[name].append(result)
        enough = turn + 1 - warmups >= _MIN_SAMPLES
        if enough and budget_ms is not None and now() - began > budget_ms:
            break
    return results


async def take_turns(contestants: Mapping[str, Contestant], **how: Any) -> dict[str, Summary]:
    """`sample_in_turns`, summed up, for contestants that each return one time."""
    times = await sample_in_turns(contestants, **how)
    return {name: summary(taken) for name, taken in times.items()}


def summaries(samples: Mapping[str, Sequence[Mapping[str, float]]], of: str) -> dict[str, Summary]:
    """Each contestant's summary of one of the several things that its samples measure."""
    return {name: summary([sample[of] for sample in taken]) for name, taken in samples.items()}


async def fit(
    measure: Callable[[int], Awaitable[float]], budget_ms: float, *, least: int, most: int
) -> int:
    """A round size from `least` to `most` at which `measure(size)` takes about `budget_ms`."""
    size = least
    while True:
        took = await measure(size)
        if took >= budget_ms / 8:  # perhaps only because it was the first, or was interrupted
            took = min(took, await measure(size))
        if took >= budget_ms / 8 or size >= most:
            break
        size = min(size * 4, most)
    return max(least, min(most, round_down(size * budget_ms / max(took, 0.001))))


def round_down(size: float) -> int:
    """To one significant digit."""
    unit: int = 10 ** (len(str(int(size))) - 1)
    return int(size) // unit * unit


def without_a_loop(work: Coroutine[Any, Any, T]) -> T:
    """The result of sampling contestants that never suspend, as on a host that drives a browser."""
    try:
        work.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    raise RuntimeError("a contestant suspended, and there is no loop to resume it")
