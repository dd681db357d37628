"""Repairs what copying from a page or a slide does to Python. No line changes its number."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator

_ODD = dict.fromkeys(map(ord, "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"), " ")
_ODD |= dict.fromkeys(map(ord, "\u200b\u2060\ufeff"), "")
_STRING_OR_CODE = re.compile(
    r'''("""[\s\S]*?"""|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*)|[^"'#]+'''
)
_INDENT = re.compile(r"^[ \t]+", re.M)
_TYPED = re.compile(r"^[^\S\n]*>>>.*(?:\n[^\S\n]*\.\.\.(?!\S).*)*|.+", re.M)
_PROMPT = re.compile(r"^[^\S\n]*(?:>>>|\.\.\.)[^\S\n]?", re.M)
_LONGEST = 100_000  # a longer text is not worth parsing several times on the page's thread


def is_transcript(source: str) -> bool:
    """Whether a line begins with Python's prompt. One in a doctest does not count."""
    code = _STRING_OR_CODE.sub(lambda found: "" if found[1] else found[0], source)
    return any(line.lstrip().startswith(">>>") for line in code.splitlines())


def _typed(found: re.Match[str]) -> str:
    """What was typed at a prompt. Python's answer becomes an empty line."""
    return _PROMPT.sub("", found[0]) if found[0].lstrip().startswith(">>>") else ""


def _repairs(source: str) -> Iterator[str]:
    """Ever bolder readings of `source`."""
    yield source
    source = _STRING_OR_CODE.sub(lambda found: found[1] or found[0].translate(_ODD), source)
    yield textwrap.dedent(source)
    for width in (4, 8, 2):
        expanded = _INDENT.sub(lambda found, width=width: found[0].expandtabs(width), source)  # type: ignore[misc]
        yield textwrap.dedent(expanded)


def clean(source: str) -> str:
    """`source` without Windows line ends, odd spaces, mixed tabs, a common indent or prompts.

    Code that parses as it is stays as it is. Code that no repair helps comes back in the reading
    that parses furthest, so that Python's message is about the real mistake.
    """
    source = re.sub(r"\r\n?", "\n", source)
    if len(source) > _LONGEST:
        return source
    if is_transcript(source):
        source = _TYPED.sub(_typed, source)
    best, furthest = source, -1
    for reading in _repairs(source):
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse(reading)
        except SyntaxError as error:
            line = error.lineno or 0
            if line > furthest or (line == furthest and not isinstance(error, IndentationError)):
                best, furthest = reading, line
        except ValueError, RecursionError, MemoryError:
            break
        else:
            return reading
    return best
