"""The one exception type of the library, and how errors name things."""

from __future__ import annotations

from collections.abc import Sequence


class CycleError(RuntimeError):
    """A computed depends on itself, or effects keep waking each other."""


def describe(fn: object) -> str:
    """A function's name. A lambda also gets its file and line."""
    name = getattr(fn, "__name__", None) or repr(fn)
    code = getattr(fn, "__code__", None)
    if name == "<lambda>" and code is not None:
        return f"<lambda> at {code.co_filename}:{code.co_firstlineno}"
    return name


def not_callable(what: str, value: object) -> TypeError:
    return TypeError(f"{what} needs a function, and got {type(value).__name__} {value!r:.80}")


def not_synchronous(what: str, fn: object) -> TypeError:
    return TypeError(
        f"{what} needs a plain function, and {describe(fn)} is async: reads after an await "
        "cannot be tracked. Use Resource(async_fn, *sources) for async work."
    )


def raise_all(errors: Sequence[BaseException], what: str) -> None:
    """Raise a lone error as itself, and several as a group: an ExceptionGroup where it can be."""
    if len(errors) == 1:
        raise errors[0]
    if errors:
        raise BaseExceptionGroup(f"{len(errors)} {what} failed", errors)
