"""Compiles a student's program, and finds its lines in stacks and errors."""

from __future__ import annotations

import ast
import re
import sys
import traceback
from collections.abc import Iterator
from types import CodeType, FrameType

from .events import FILENAME

_LONGEST_MESSAGE = 600
_FRAME = re.compile(r'^[ |]*File "(.*)", line (\d+).*\n(?:[ |]++(?!File ).*\n)*', re.M)


class _AwaitRun(ast.NodeTransformer):
    """A browser cannot block, so a top-level `asyncio.run(x)` awaits `x` in a task instead."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)):
            return node
        self.generic_visit(node)
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Name(id="asyncio"), attr="run") as func):
                func.attr = "create_task"
                node.keywords = [keyword for keyword in node.keywords if keyword.arg != "debug"]
                return ast.copy_location(ast.Await(node), node)
        return node


def compile_program(source: str) -> CodeType:
    tree = ast.parse(source, FILENAME)
    if "asyncio.run" in source:
        _AwaitRun().visit(tree)
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(tree, FILENAME, "exec", flags, dont_inherit=True)
    return code


def code_objects(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_objects(constant)


def current_frame() -> FrameType | None:
    """The innermost frame of the program, if it is on the stack."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code.co_filename != FILENAME:
        frame = frame.f_back
    return frame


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
