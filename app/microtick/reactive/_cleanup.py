"""on_cleanup: a function that runs when the present owner is disposed."""

from __future__ import annotations

from collections.abc import Callable
from inspect import iscoroutinefunction

from ._errors import not_callable, not_synchronous
from ._owner import OnDispose, run_with_owner
from ._state import errors, state


def on_cleanup(fn: Callable[[], object]) -> None:
    """Call `fn` when the present owner is disposed, or, in an effect, before it runs again."""
    if not callable(fn):
        raise not_callable("on_cleanup", fn)
    if iscoroutinefunction(fn):
        raise not_synchronous("on_cleanup", fn)
    if state.owner is None:
        raise RuntimeError(
            "on_cleanup has no owner here, so it would never run. Call it in a component, an "
            "effect, a ref's function before its first await, or inside `with scope:`."
        )

    def clean_up() -> None:
        try:
            run_with_owner(None, fn)
        except BaseException as error:
            errors.append(error)

    OnDispose(state.owner, clean_up)
