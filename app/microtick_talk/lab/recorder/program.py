"""Compiles a student's program, and finds its lines in stacks and errors."""

from __future__ import annotations

import ast
import dis
import inspect
import re
import sys
import traceback
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import cast

from .events import FILENAME

RUN_MAIN = "__run_main__"
NEVER_ENDS = "This can never finish: it waits, and nothing is left that could wake it."

_LONGEST_MESSAGE = 600
_STARTERS = {"run", "run_until_complete", "run_forever", "Runner"}
_BROWSER_MODULES = {"js", "pyodide", "microtick"}
_FRAME = re.compile(r'^[ |]*File "(.*)", line (\d+).*\n(?:[ |]++(?!File ).*\n)*', re.M)


class _AwaitRun(ast.NodeTransformer):
    """For a program that needs the browser's loop, a top-level `asyncio.run(x)` is awaited."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)):
            return node
        self.generic_visit(node)
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Name(id="asyncio"), attr="run")):
                node.func = ast.copy_location(ast.Name(RUN_MAIN, ast.Load()), node)
                node.keywords = [keyword for keyword in node.keywords if keyword.arg != "debug"]
                return ast.copy_location(ast.Await(node), node)
        return node


@dataclass(frozen=True)
class Program:
    code: CodeType
    mentions: set[str]  # each name, attribute and module
    is_plain: bool  # it uses nothing of the browser's, so `python3` could run it

    @property
    def has_own_loop(self) -> bool:
        return self.is_plain and "asyncio" in self.mentions and bool(self.mentions & _STARTERS)


def _compiled(tree: ast.Module) -> CodeType:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(tree, FILENAME, "exec", flags, dont_inherit=True)
    return code


def compile_program(source: str, browser_names: Collection[str]) -> Program:
    tree = ast.parse(source, FILENAME)
    code = _compiled(tree)
    parts = list(code_objects(code))
    mentions = {name.split(".")[0] for part in parts for name in part.co_names}
    steps = [step for part in parts for step in dis.get_instructions(part)]
    read, bound = (
        {step.argval for step in steps if step.opname in (f"{verb}_NAME", f"{verb}_GLOBAL")}
        for verb in ("LOAD", "STORE")
    )
    needs_browser = (read - bound) & set(browser_names) or mentions & _BROWSER_MODULES
    if not needs_browser and not code.co_flags & inspect.CO_COROUTINE:
        return Program(code, mentions, is_plain=True)
    if "asyncio.run" in source:
        code = _compiled(cast(ast.Module, _AwaitRun().visit(tree)))
    return Program(code, mentions, is_plain=False)


def code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)


def current_frames() -> Iterator[FrameType]:
    """The program's frames on the stack, the innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        if frame.f_code.co_filename == FILENAME:
            yield frame
        frame = frame.f_back


def current_frame() -> FrameType | None:
    return next(current_frames(), None)


def suspended_frame(coroutine: object) -> FrameType | None:
    """The innermost frame of the program in which `coroutine` waits."""
    found = None
    while (frame := getattr(coroutine, "cr_frame", None)) is not None:
        if frame.f_code.co_filename == FILENAME:
            found = frame
        coroutine = getattr(coroutine, "cr_await", None)
    return found


def describe(error: BaseException) -> tuple[str, int | None]:
    """An error's message, and the last line of the program that it passed."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        return f"{type(error).__name__}: {error.msg}", error.lineno
    line = None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == FILENAME:
            line = number
    message = "".join(traceback.format_exception_only(error)).strip()[:_LONGEST_MESSAGE]
    if isinstance(error, RecursionError):
        message += f" (the limit is {sys.getrecursionlimit():,} calls)"
    return message, line


def describe_text(formatted: str) -> tuple[str, int | None]:
    """The same for an error that is already formatted, as an unhandled rejection is."""
    frames = list(_FRAME.finditer(formatted))
    lines = [int(frame[2]) for frame in frames if frame[1] == FILENAME]
    message = formatted[frames[-1].end() if frames else 0 :].strip()
    return message[:_LONGEST_MESSAGE], lines[-1] if lines else None
