"""Runs in the worker: handles the page's requests, and stops one when the page cancels it."""

from __future__ import annotations

import asyncio
import inspect
import time
import traceback
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Any

from ..bridge import bytes_from_javascript, interrupt_periodically, process_messages
from . import _rebuilding
from ._rebuilding import definitions
from ._serialization import deserialize, serialize

_SLEEP_STEP = 0.05  # seconds
_sleep = time.sleep
_streams: dict[int, Iterator[object] | AsyncIterator[object]] = {}


class _Current:
    task: asyncio.Task[None] | None = None
    interruptible = False
    cancelled = False


def receive_shared(message: Any, send: Callable[[Any], None]) -> None:
    receive(message, send, is_shared=True)


def receive(message: Any, send: Callable[[Any], None], *, is_shared: bool = False) -> None:
    if message is not None:
        _Current.cancelled = False
        _Current.task = asyncio.ensure_future(_handle_request(message, send, is_shared))
    elif _Current.task is not None:
        _Current.cancelled = True
        if _Current.interruptible:  # else it has not started, and will check the flag first
            _Current.task.cancel()


def _check_cancelled() -> None:
    """Called in the middle of whatever Python is running."""
    if _Current.interruptible and asyncio.current_task() is _Current.task:
        process_messages()
        if _Current.cancelled:
            _Current.cancelled = False
            raise asyncio.CancelledError


@wraps(_sleep)
def _interruptible_sleep(seconds: float, /) -> None:
    """Sleep in short steps, since nothing else checks for cancellation during a sleep."""
    end = time.monotonic() + seconds
    while seconds > _SLEEP_STEP:
        _sleep(_SLEEP_STEP)
        _check_cancelled()
        seconds = max(0, end - time.monotonic())
    _sleep(seconds)


async def _handle_request(message: Any, send: Callable[[Any], None], is_shared: bool) -> None:
    try:
        # These import modules, and so are not interrupted.
        if main := bytes_from_javascript(message[1]):
            _rebuilding.load(main)
        kind, *request = deserialize(message, definitions)
        if _Current.cancelled:
            raise asyncio.CancelledError
        send("began")
        _Current.interruptible = True
        try:
            result = await _REQUESTS[kind](*request)
        finally:
            _Current.interruptible = False
        send(serialize((True, result, ""), "The result", definitions))
    except BaseException as error:
        send(_failure(error))
    finally:
        _Current.task = None
        if is_shared:
            _rebuilding.forget()


def _failure(error: BaseException) -> Any:
    if isinstance(error, MemoryError) and not error.args:
        traceback.clear_frames(error.__traceback__)  # which frees what filled it
        error.args = ("The worker has run out of memory. A browser gives it 4 GB at most.",)
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    # Any other kind would end or cancel the caller.
    if isinstance(error, Exception) and not isinstance(error, StopIteration):
        with suppress(Exception):
            message = serialize((False, error, text), "The error", definitions)
            deserialize(message, definitions)
            return message
    return serialize((False, RuntimeError(f"{type(error).__name__}: {error}"), text), "The error")


async def _call(fn: Callable[..., Any], args: Any, kwargs: Any) -> object:
    result = fn(*args, **kwargs)
    if inspect.isgenerator(result) or inspect.isasyncgen(result):
        raise TypeError(f"{result.__name__} is a generator. Use `async for` with Worker.stream.")
    return await result if inspect.isawaitable(result) else result


async def _open(number: int, fn: Callable[..., Any], args: Any, kwargs: Any) -> None:
    items = fn(*args, **kwargs)
    _streams[number] = aiter(items) if hasattr(items, "__aiter__") else iter(items)


async def _next(number: int) -> list[object]:
    """One item, or none at the end."""
    if (items := _streams.get(number)) is None:
        raise RuntimeError(
            "The worker has started anew, and this stream has ended with the old one."
        )
    end = object()
    item = next(items, end) if isinstance(items, Iterator) else await anext(items, end)
    return [] if item is end else [item]


async def _close(number: int) -> None:
    items: Any = _streams.pop(number, None)
    if hasattr(items, "aclose"):
        await items.aclose()
    elif hasattr(items, "close"):
        items.close()


_REQUESTS: dict[str, Callable[..., Any]] = {
    "call": _call,
    "open": _open,
    "next": _next,
    "close": _close,
}

interrupt_periodically(_check_cancelled)
time.sleep = _interruptible_sleep  # type: ignore[assignment]
