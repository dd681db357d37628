"""Runs the speaker's version of a step, and the lines typed at the prompt after it."""

import ast
import pkgutil
import re
import traceback
from typing import Any

from microtick import Scope, Signal, listen, loop
from microtick.timing import now

from .deadline import Deadline, compile_with_checks
from .misspelt import take_misspelt

_EDITOR, _PROMPT = "<editor>", "<prompt>"
BENCHMARK = (pkgutil.get_data(__package__, "benchmark.txt") or b"").decode().rstrip()
_MOST_LINES = 50
_REPLACED = "a newer run took its place"
_LONGEST_CODE, _LONGEST_LINE = 10_000, 500


def within_limits(source: str) -> str:
    """An expression nested some thousands deep would overflow the page's stack in the parser."""
    if len(source) > _LONGEST_CODE or any(len(s) > _LONGEST_LINE for s in source.splitlines()):
        raise ValueError(
            f"Code that runs on the page may have {_LONGEST_CODE:,} characters, and "
            f"{_LONGEST_LINE} in a line. The lab takes more."
        )
    return source


class Program:
    def __init__(self, paragraphs: list[Any]) -> None:
        self.output: Signal[list[str]] = Signal([])
        self.error = Signal("")
        self.error_line: Signal[int | None] = Signal(None)
        self.entered = Signal("")  # the prompt's last line, unless something was printed since
        self._paragraphs = list(paragraphs)
        self._source = ""
        self._names: dict[str, Any] = {"__name__": "__main__", "print": self._print}
        self._names |= {"paragraphs": paragraphs, "loop": loop, "now": now}
        self._deadline = Deadline(self._names)
        exec(compile_with_checks(ast.parse(BENCHMARK), _PROMPT), self._names)
        self._scope = Scope()
        self._stop_listening = listen("window", "error", self._hear)

    def run(self, source: str, *, at_prompt: bool = False) -> None:
        filename = _PROMPT if at_prompt else _EDITOR
        self.error.value, self.error_line.value = "", None
        self.entered.value = source if at_prompt else ""
        self._source = self._source if at_prompt else source
        self._deadline.begin()
        try:
            tree = ast.parse(within_limits(source), filename)
            if at_prompt and tree.body and isinstance(last := tree.body[-1], ast.Expr):
                self._names["__echo__"] = self._echo
                last.value = ast.Call(ast.Name("__echo__", ast.Load()), [last.value])
                ast.fix_missing_locations(tree)
            with self._scope:
                exec(compile_with_checks(tree, filename), self._names)
        except BaseException as error:
            self._show("".join(traceback.format_exception(error)))
        loop.queue_task(self._check_spelling)  # after the microtasks that write the DOM

    def _check_spelling(self) -> None:
        if (found := take_misspelt(self._paragraphs)) is None or self.error.peek():
            return
        name, message = found
        setting = re.search(rf"\.{re.escape(name)}\s*=(?!=)", self._source)
        self._fail(message, self._source.count("\n", 0, setting.start()) + 1 if setting else None)

    def end(self) -> None:
        self._deadline.stop(_REPLACED)
        self._scope.dispose()
        take_misspelt(self._paragraphs)  # or the next program would be blamed for it
        loop.set_timeout(self._stop_listening, 1000)  # its last callbacks are stopped in silence

    def _print(self, *values: object, sep: str = " ", **_: object) -> None:
        line = sep.join(map(str, values))[:500]
        self.entered.value = ""
        self.output.value = [*self.output.peek(), line][-_MOST_LINES:]

    def _echo(self, value: object) -> None:
        if value is not None:
            self._print(repr(value))

    def _hear(self, event: Any) -> None:
        """An error in one of the code's callbacks reaches the window, not `run`."""
        message = getattr(event, "message", "")
        if f'"{_EDITOR}"' in message or f'"{_PROMPT}"' in message:
            event.preventDefault()
            if _REPLACED not in message and not self.error.peek():
                self._show(message)

    def _show(self, trace: str) -> None:
        lines = re.findall(rf'File "{_EDITOR}", line (\d+)', trace)
        cause = re.sub(r"^[\w.]*\.", "", trace.strip().splitlines()[-1])[:500]
        if cause.startswith("RecursionError"):  # the call that repeats, wherever it was stopped
            lines = sorted(lines, key=lines.count)
        self._fail(cause, int(lines[-1]) if lines else None)

    def _fail(self, cause: str, line: int | None) -> None:
        self.error_line.value = line
        self.error.value = f"Line {line}: {cause}" if line else cause
