"""Calls a user's function on behalf of JavaScript."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Coroutine
from contextlib import suppress
from types import CoroutineType, FunctionType, MethodType
from typing import Any

from ..reactive._internal import context_owner, report_error, start_task


def wants_argument(fn: Callable[..., object]) -> bool:
    """Whether `fn` has a required positional parameter. So `lambda i=i: ...` keeps its `i`."""
    function, bound = (fn.__func__, 1) if type(fn) is MethodType else (fn, 0)
    if type(function) is FunctionType and not function.__dict__:  # signature() is 100 times slower
        return function.__code__.co_argcount - bound > len(function.__defaults__ or ())
    # A decorator's wrapper decides, unless it takes whatever the wrapped function does.
    for follow_wrapped in (False, True):
        with suppress(TypeError, ValueError):
            parameters = inspect.signature(fn, follow_wrapped=follow_wrapped).parameters.values()
            positional = [p for p in parameters if p.kind <= p.VAR_POSITIONAL]
            if not positional:
                return False
            if any(p.default is p.empty and p.kind != p.VAR_POSITIONAL for p in positional):
                return True
    return False


def start_if_coroutine(result: object) -> None:
    """If an async handler returned `result`, start it as a task, and run its first step now."""
    if type(result) is CoroutineType:
        start_task(_reporting(result, context_owner()))


async def _reporting(coroutine: Coroutine[Any, Any, object], owner: object) -> None:
    try:
        await coroutine
    except (Exception, SystemExit) as error:
        report_error(error, owner)
