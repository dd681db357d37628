"""Shows code that runs, read from its own source."""

import keyword
import re
import sys
import textwrap
from collections.abc import Callable
from functools import cache

from microtick import View, html

from .text import fold

_TOKEN = re.compile(
    r'''(?P<comment>#.*|(?<=\s)// .*|^// .*)|(?P<string>"""[^"]*"""|"[^"\n]*"|'[^'\n]*')'''
    r"|(?P<number>\b\d[\d_.]*)|(?P<word>\w+)",
    re.M,
)
_KEYWORDS = {*keyword.kwlist, "const", "let", "function", "new", "of", "export"}


@cache
def _lines(module: str) -> list[str]:
    source: str = sys.modules[module].__loader__.get_source(module)  # type: ignore[union-attr]
    return source.splitlines()


def source_of(thing: Callable[..., object]) -> str:
    """The source of a function or a class of the talk."""
    first = getattr(thing, "__firstlineno__", None) or thing.__code__.co_firstlineno
    head, *rest = _lines(thing.__module__)[first - 1 :]
    indent = len(head) - len(head.lstrip())
    block = [head]
    for line in rest:
        within = line[: indent + 1].isspace() or line[indent:].startswith(")") or not line
        if not within and not block[-1].lstrip().startswith("@"):
            break
        block.append(line)
    return textwrap.dedent("\n".join(block)).rstrip()


def highlighted(text: str) -> list[object]:
    pieces: list[object] = []
    at = 0
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup
        if kind == "word":
            if found[0] not in _KEYWORDS:
                continue
            kind = "keyword"
        pieces.append(html(t"{text[at : found.start()]}<span class={kind}>{found[0]}</span>"))
        at = found.end()
    return [*pieces, text[at:]]


def code(*parts: Callable[..., object] | str, label: str = "The code that runs") -> View:
    """A highlighted listing of functions, classes, or text."""
    text = "\n\n".join(part if isinstance(part, str) else source_of(part) for part in parts)
    return html(
        t'<pre class="code" tabindex="0" role="group" aria-label={label}>{highlighted(text)}</pre>'
    )


def method(*parts: Callable[..., object]) -> View:
    """The functions that a measurement runs, folded away."""
    return fold("The code that is measured", code(*parts))
