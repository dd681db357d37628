"""main.py in a worker. It builds the page, so it cannot run there as a whole.

When one of its names is wanted, only the top-level statements that define or alter that name are
run, with those of the names that they use.
"""

from __future__ import annotations

import ast
import asyncio
import dis
import sys
from collections.abc import Iterator
from functools import cache
from inspect import CO_COROUTINE
from pathlib import Path
from types import CodeType
from typing import NamedTuple, NoReturn

from ..reactive import Readable

_PATH = "/app/main.py"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
# Of what is imported, only these methods count as setting it up.
_SETTERS = frozenset("add append extend insert register seed setdefault update".split())
_OF_THE_PAGE = ("js", "pyodide", "pyodide_js", "microtick")
_done: set[int] = set()
_signals: dict[str, object] = {}  # the real signals, which `_PageSignal` placeholders have replaced


class _PageSignal:
    """A placeholder that raises on use. A worker's copy of a signal would never be updated."""

    def __init__(self, name: str) -> None:
        vars(self)["_name"] = name

    def __getattr__(self, attribute: str, *_: object) -> NoReturn:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        raise TypeError(
            f"{self._name} is a signal of the page, and a worker cannot use it. "
            f"Pass {self._name}.value as an argument, and return or yield what is new."
        )

    __setattr__ = __getattr__


class _Statement(NamedTuple):
    code: CodeType
    line: int
    sets: set[str]
    uses: set[str]


def _used(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _used(instruction.argval)


def _altered(node: ast.AST, imported: dict[str, str]) -> Iterator[str]:
    """The names in `table[key] = ...`, `point.x = ...` and `items.append(...)`.

    A call such as `asyncio.ensure_future(...)` only uses its module, and does not set it up.
    """
    target = (
        node.value.func if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) else node
    )
    is_member = isinstance(target, (ast.Attribute, ast.Subscript))
    if is_member and (target is not node or not isinstance(getattr(node, "ctx", None), ast.Load)):
        sets_up = target is node or getattr(target, "attr", "") in _SETTERS
        while isinstance(target, (ast.Attribute, ast.Subscript)):
            target = target.value
        if isinstance(target, ast.Name):
            package = imported.get(target.id)
            if package is None or (sets_up and package not in _OF_THE_PAGE):
                yield target.id
    if not isinstance(node, _DEFINITIONS):
        for child in ast.iter_child_nodes(node):
            yield from _altered(child, imported)


def _imported(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that an import outside any function binds, with its package."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        for alias in node.names:
            module = getattr(node, "module", None) or alias.name
            yield alias.asname or alias.name.partition(".")[0], module.partition(".")[0]
    elif not isinstance(node, _DEFINITIONS):
        for child in ast.iter_child_nodes(node):
            yield from _imported(child)


@cache
def _statements() -> list[_Statement]:
    found = []
    tree = ast.parse(Path(_PATH).read_bytes(), _PATH)
    imported = dict(_imported(tree))
    for node in tree.body:
        code = compile(ast.Module([node], []), _PATH, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        sets = {
            i.argval
            for i in dis.get_instructions(code)
            if i.opname in ("STORE_NAME", "STORE_GLOBAL")
        }
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            sets.add("*")
        found.append(
            _Statement(code, node.lineno, sets | set(_altered(node, imported)), set(_used(code)))
        )
    return found


def define(name: str) -> object:
    """The `__getattr__` of `__main__`."""
    if name.startswith("__"):
        raise AttributeError(name)
    names = vars(sys.modules["__main__"])
    names.update(_signals)
    try:
        _run_for(name, names)
    finally:
        _signals.update((key, value) for key, value in names.items() if isinstance(value, Readable))
        names.update((key, _PageSignal(key)) for key in _signals)
    if name not in names:
        raise AttributeError(f"main.py does not define {name} at its top level")
    return names[name]


def _run_for(name: str, names: dict[str, object]) -> None:
    statements = _statements()
    wanted = {name, "*"}
    while more := {used for s in statements if s.sets & wanted for used in s.uses} - wanted:
        wanted |= more
    for number, statement in enumerate(statements):
        if statement.sets & wanted and number not in _done:
            try:
                if statement.code.co_flags & CO_COROUTINE:
                    raise RuntimeError("it has an await")
                before = asyncio.all_tasks()
                exec(statement.code, names)
                if [task.cancel() for task in asyncio.all_tasks() - before]:
                    raise RuntimeError("it starts a task")
            except Exception as error:
                raise RuntimeError(
                    f"{name} needs line {statement.line} of main.py, which cannot run in a worker: "
                    f"{error}. Move {name} to a module of its own."
                ) from error
            _done.add(number)
