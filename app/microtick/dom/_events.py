"""Calls a user's event handler or ref. _events.js is the far side."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from types import CoroutineType
from typing import Any

from ..bridge import JsView
from ..loop._internal import wants_argument
from ..reactive._internal import Owner, call_as, call_inside, report, start_task


def call_handler(fn: Callable[..., object], event: object) -> None:
    _go_on(call_as(None, fn, JsView(event)) if wants_argument(fn) else call_as(None, fn))


def call_ref(owner: Owner, fn: Callable[..., object], element: object) -> None:
    _go_on(call_inside(owner, fn, element))


def _go_on(result: object) -> None:
    if type(result) is CoroutineType:
        start_task(_reporting(result))


async def _reporting(coroutine: Coroutine[Any, Any, object]) -> None:
    try:
        await coroutine
    except Exception as error:
        report(error)
