"""Finds the imports that an app runs first: at the top of main.py, and of the modules it imports.

The top ends at the first statement that may prepare for a later import, as `os.environ[…] = …` and
most calls may. Definitions do not end it.

The host's Python may not know an app's syntax, so this runs on Pyodide under Node. `main` answers
each line of its input, which holds an app's sources, with a line that holds the imports.
"""

import ast
import json
import sys
from collections.abc import Iterator
from itertools import accumulate, takewhile

Files = dict[str, bytes]

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.TypeAlias, ast.Pass)
_IMPORTS = (ast.Import, ast.ImportFrom)
_HARMLESS_CALLS = {"Signal", "Computed", "Context", "stored", "getLogger", "TypeVar", "compile"}


Import = tuple[str, str]  # the first part of the module's name, and the statement


def top_imports(python: Files) -> list[Import]:
    """The imports of modules that are not in `python`, in the order in which they run."""
    found = takewhile(bool, _imports_in("main.py", python, set()))
    return list(dict.fromkeys(filter(None, found)))


def _imports_in(path: str, python: Files, seen: set[str]) -> Iterator[Import | None]:
    """None marks where the top ends."""
    seen.add(path)
    try:
        statements = ast.parse(python[path]).body
    except (SyntaxError, ValueError):  # the page reports it
        yield None
        return
    for statement in statements:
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
                yield module.partition(".")[0], text


def _prepares_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign(targets=[ast.Name()]) | ast.AnnAssign(target=ast.Name()):
            return _has_only_harmless_calls(statement)
        case ast.If(test=test, body=body, orelse=otherwise):  # such as `if TYPE_CHECKING:`
            return _has_only_harmless_calls(test) and all(map(_prepares_nothing, body + otherwise))
    return isinstance(statement, _DEFINITIONS + _IMPORTS)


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


async def main() -> None:
    for line in sys.stdin:
        python = {name: text.encode("latin-1") for name, text in json.loads(line).items()}
        print(json.dumps(top_imports(python)), flush=True)
