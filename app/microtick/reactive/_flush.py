"""The flush: rounds of holes, one patch, then effects, until nothing is queued."""

from __future__ import annotations

import sys
from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from ._context import is_caught
from ._errors import CycleError, raise_all
from ._state import (
    bursts,
    effect_queue,
    end_bursts,
    errors,
    render_queue,
    state,
    sync_queue,
    take_errors,
)

MAX_ROUNDS = 100

_order = attrgetter("_order")


def flush() -> None:
    """Do now what the microtask would do, then raise what any effect raised.

    Inside an effect, a computed or a render it does nothing: a flush follows those anyway.
    """
    if state.reader is None and not state.busy:
        _run_rounds()
        if errors:
            raise_all(take_errors(0), "effects")


def scheduled_flush() -> None:
    """The flush that the scheduler calls. It has no caller to raise in, so it reports errors."""
    state.scheduled = False
    try:
        _run_rounds()
    except KeyboardInterrupt:  # what is still queued must not wait for the next write
        state.scheduled = state.schedule()
        raise
    if errors:
        for error in take_errors(0):
            state.report(error)


def connect(
    *,
    schedule: Callable[[], bool] | None = None,
    patch: Callable[[], None] | None = None,
    report: Callable[[BaseException], None] | None = None,
) -> None:
    """Install the scheduler, the function that sends a patch, or the one that shows errors.

    `schedule` arranges a call of `scheduled_flush`, and returns whether that call is certain.
    """
    state.schedule = schedule or state.schedule
    state.patch = patch or state.patch
    state.report = report or state.report


@contextmanager
def rendering() -> Iterator[None]:
    """Marks a render outside a flush. Inside the block, `flush()` does nothing."""
    state.busy += 1
    try:
        yield
    finally:
        state.busy -= 1


def _run_rounds() -> None:
    scheduled, owner = state.scheduled, state.owner
    state.scheduled = True  # this flush takes the writes that are made during it
    state.owner = None
    state.busy += 1
    try:
        rounds = 0
        suspects: tuple[Any, ...] = ()
        while True:
            if sync_queue:
                _run_batch(sync_queue)
            if render_queue:
                _render()
                state.patch()
            if effect_queue:
                _run_batch(effect_queue)
            if not (effect_queue or render_queue or sync_queue):
                break
            rounds += 1
            if rounds > MAX_ROUNDS // 2:  # by now only the cycle is left
                suspects += (*sync_queue, *render_queue, *effect_queue)
                if rounds == MAX_ROUNDS:
                    _report_cycle(suspects, (sync_queue, render_queue, effect_queue))
                    break
        if bursts:
            end_bursts()
        state.last_read = state.clock
    finally:
        state.busy -= 1
        state.owner = owner
        state.scheduled = scheduled


def _run_batch(queue: list[Any]) -> None:
    batch = iter((queue[0],) if len(queue) == 1 else sorted(queue, key=_order, reverse=True))
    queue.clear()
    try:
        for watcher in batch:
            try:
                watcher._update()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                if not is_caught(error, watcher):
                    errors.append(error)
    except BaseException:
        queue += batch  # the rest wait for the next flush
        raise


def _render() -> None:
    """Run the holes, oldest first. If a hole wakes a newer one, that runs in the same round."""
    batch = render_queue[:] if len(render_queue) == 1 else sorted(render_queue, key=_order)
    render_queue.clear()
    next_round: list[Any] = []
    try:
        while batch:
            watcher = batch.pop()
            try:
                watcher._update()
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                if not is_caught(error, watcher):
                    errors.append(error)
            if render_queue:
                few = len(render_queue) * 8 < len(batch)
                for woken in render_queue:
                    if woken._order >= watcher._order:
                        next_round.append(woken)
                    elif few:
                        insort(batch, woken, key=_order)
                    else:
                        batch.append(woken)
                render_queue.clear()
                if not few:
                    batch.sort(key=_order)
    finally:
        if batch or next_round:
            render_queue.extend(batch + next_round)


def run_sync_queue() -> None:
    """Run the synchronous bindings that a write has just woken."""
    if state.reader is not None and state.reader._queue is None:
        return  # the bindings might read the running computed, so they wait for the flush
    since = len(errors)
    for _ in range(MAX_ROUNDS):
        _run_batch(sync_queue)
        if not sync_queue:
            break
    else:
        _report_cycle(sync_queue[:], (sync_queue,))
    if len(errors) > since:
        raise_all(take_errors(since), "bindings")


def _report_cycle(suspects: Sequence[Any], queues: tuple[list[Any], ...]) -> None:
    names = list(dict.fromkeys(watcher._describe() for watcher in suspects))
    for queue in queues:
        for watcher in queue[:]:
            watcher._skip_run()
        queue.clear()
    errors.append(
        CycleError(
            f"Stopped after {MAX_ROUNDS} rounds, because these keep waking each other: "
            f"{', '.join(names[:12])}{', ...' if len(names) > 12 else ''}. "
            "Read with peek() what you also write, or use a Computed."
        )
    )


class _AsyncioScheduler:
    """The default scheduler: use the running asyncio loop, or else wait for `flush()`."""

    def __init__(self) -> None:
        self._waiting_on: object = None  # a loop may close before it has run our callback

    def __call__(self) -> bool:
        asyncio = sys.modules.get("asyncio")
        loop = asyncio and asyncio._get_running_loop()
        if loop and loop is not self._waiting_on:
            self._waiting_on = loop
            loop.call_soon(self._fire)
        return False

    def _fire(self) -> None:
        self._waiting_on = None
        scheduled_flush()


state.schedule = _AsyncioScheduler()
