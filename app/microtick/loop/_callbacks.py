"""What a user's callback asks for."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from types import FunctionType


def wants_argument(fn: Callable[..., object]) -> bool:
    """Whether `fn` has a required positional parameter. So `lambda i=i: ...` keeps its `i`."""
    if type(fn) is FunctionType and not fn.__dict__:  # signature() takes a hundred times as long
        return fn.__code__.co_argcount > len(fn.__defaults__ or ())
    try:
        parameters = inspect.signature(fn).parameters.values()
    except (TypeError, ValueError):
        return False
    return any(
        p.default is p.empty and p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)
        for p in parameters
    )
