"""Stops edited code that holds the page for too long, or whose calls nest without end.

The code needs the real DOM, so it cannot run in a worker. Instead every loop and function of it
gets a check. Most checks only step a C iterator, so timings stay near the truth.
"""

import ast
import itertools
import sys
from types import CodeType
from typing import Any

from microtick import loop
from microtick.timing import now

LIMIT_MS = 4000
_CHECK = "not __next__(__fuel__) or __check__()"
_CHECKS_PER_CLOCK = 64
# A call through a property uses the browser's stack. That can overflow before Python's own limit
# is reached, which kills the interpreter.
_MOST_FRAMES = 100
_TOO_DEEP = f"calls are nested more than {_MOST_FRAMES} deep. Does this line lead back to itself?"


class Stopped(BaseException):
    """Not an Exception, so that `except Exception` in the edited code lets it through."""


def _is_too_deep() -> bool:
    try:
        sys._getframe(_MOST_FRAMES)
    except ValueError:
        return False
    return True


class _Checks(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if isinstance(
            node, ast.For | ast.AsyncFor | ast.While | ast.FunctionDef | ast.AsyncFunctionDef
        ):
            node.body.insert(0, ast.copy_location(ast.Expr(_check(node)), node))
        elif isinstance(node, ast.Lambda):
            node.body = ast.copy_location(ast.BoolOp(ast.And(), [_check(node), node.body]), node)
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _check(node.iter))
        return node


def _check(at: ast.stmt | ast.expr) -> ast.expr:
    check = ast.parse(_CHECK, mode="eval").body
    for node in ast.walk(check):
        ast.copy_location(node, at)
    return check


def compile_with_checks(tree: ast.Module, filename: str) -> CodeType:
    return compile(_Checks().visit(tree), filename, "exec", dont_inherit=True)


class Deadline:
    """Counts from the last time that a task could run, so endless microtasks end too."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._since: float | None = None
        self._reason = ""
        names.update(__next__=next, __check__=self.check)
        self.begin()

    def begin(self) -> None:
        self._reason = ""
        self._names["__fuel__"] = itertools.cycle([True] + [False] * (_CHECKS_PER_CLOCK - 1))

    def check(self) -> bool:
        if self._since is None:
            self._since = now()
            loop.queue_task(self._rest)
        elif now() - self._since > LIMIT_MS:
            self.stop(f"it held the page for more than {LIMIT_MS // 1000} s")
        if not self._reason and _is_too_deep():
            self.stop(_TOO_DEEP)
        if self._reason:
            raise (RecursionError if self._reason == _TOO_DEEP else Stopped)(self._reason)
        return True

    def _rest(self) -> None:
        self._since = None

    def stop(self, reason: str) -> None:
        """From now on every check raises, so no `except` can keep a loop going."""
        self._reason = reason
        self._names["__fuel__"] = itertools.repeat(True)
