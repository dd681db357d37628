"""Finds the imports that an app runs first: at the top of main.py, and of the modules it imports.

The top ends at the first statement that may prepare for a later import, as `os.environ[…] = …` and
most calls may. Definitions do not end it.
"""

import ast
from collections.abc import Iterator
from itertools import accumulate, takewhile
from typing import NamedTuple

from ..archives import Files

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Pass)
_IMPORTS = (ast.Import, ast.ImportFrom)
_HARMLESS_CALLS = {"Signal", "Computed", "Context", "stored", "getLogger", "TypeVar", "compile"}


class Import(NamedTuple):
    package: str  # the first part of the module's name
    statement: str


def top_imports(python: Files) -> list[Import]:
    """The imports of modules that are not in `python`, in the order in which they run."""
    found = takewhile(bool, _imports_in("main.py", python, set()))
    return list(dict.fromkeys(filter(None, found)))


def _imports_in(path: str, python: Files, seen: set[str]) -> Iterator[Import | None]:
    """None marks where the top ends."""
    seen.add(path)
    for statement in _statements(python[path]):
        if not isinstance(statement, _IMPORTS):
            if not _prepares_nothing(statement):
                yield None
            continue
        for module, names in _modules(statement, path):
            own = _own_files(module, names, python)
            for file in own:
                if file not in seen:
                    yield from _imports_in(file, python, seen)
            if not own:
                text = f"from {module} import {', '.join(names)}" if names else f"import {module}"
                yield Import(module.partition(".")[0], text)


def _statements(source: bytes) -> list[ast.stmt]:
    """Those before the first that the host's Python cannot parse, such as one with a t-string."""
    lines = source.splitlines(keepends=True)
    while True:
        try:
            return ast.parse(b"".join(lines)).body
        except (SyntaxError, ValueError) as error:
            broken = min(getattr(error, "lineno", None) or 1, len(lines))
            starts = (at for at in range(broken) if not lines[at][:1].isspace())
            del lines[max(starts, default=0) :]


def _prepares_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign(targets=[ast.Name()]) | ast.AnnAssign(target=ast.Name()):
            return _has_only_harmless_calls(statement)
        case ast.If(test=test, body=body, orelse=otherwise):  # such as `if TYPE_CHECKING:`
            return _has_only_harmless_calls(test) and all(map(_prepares_nothing, body + otherwise))
    return isinstance(statement, _DEFINITIONS + _IMPORTS) or type(statement).__name__ == "TypeAlias"


def _has_only_harmless_calls(tree: ast.AST) -> bool:
    called = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    return all(ast.unparse(each).rpartition(".")[2] in _HARMLESS_CALLS for each in called)


def _modules(statement: ast.Import | ast.ImportFrom, path: str) -> list[tuple[str, list[str]]]:
    """Each module's full name, with the names taken from it. A package may load those lazily."""
    names = [alias.name for alias in statement.names]
    if isinstance(statement, ast.Import):
        return [(name, []) for name in names]
    package = path.split("/")[: -statement.level] if statement.level else []
    return [(".".join(filter(None, [*package, statement.module])), names)]


def _own_files(module: str, names: list[str], python: Files) -> list[str]:
    """The app's files that this import runs."""
    *parents, last = accumulate(module.split("."), "{}/{}".format)
    stems = [*parents, last, *(f"{last}/{name}" for name in names)]
    return [f for stem in stems for f in (f"{stem}/__init__.py", f"{stem}.py") if f in python]
