"""Calls a user's function on behalf of JavaScript."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Coroutine
from types import CoroutineType, FunctionType, MethodType
from typing import Any

from ..reactive._internal import context_owner, report_error, start_task


def wants_argument(fn: Callable[..., object]) -> bool:
    """Whether `fn` has a required positional parameter. So `lambda i=i: ...` keeps its `i`."""
    function, bound = (fn.__func__, 1) if type(fn) is MethodType else (fn, 0)
    if type(function) is FunctionType and not function.__dict__:  # signature() is 100 times slower
        return function.__code__.co_argcount - bound > len(function.__defaults__ or ())
    try:
        parameters = inspect.signature(fn).parameters.values()
    except (TypeError, ValueError):
        return False
    return any(
        p.default is p.empty and p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)
        for p in parameters
    )


def call_and_report(fn: Callable[..., object], args: tuple[object, ...]) -> None:
    try:
        start_if_coroutine(fn(*args))
    except BaseException as error:
        report_error(error, context_owner())


def start_if_coroutine(result: object) -> None:
    """If an async handler returned `result`, start it as a task, and run its first step now."""
    if type(result) is CoroutineType:
        start_task(_reporting(result, context_owner()))


async def _reporting(coroutine: Coroutine[Any, Any, object], owner: object) -> None:
    try:
        await coroutine
    except (Exception, SystemExit) as error:
        report_error(error, owner)
