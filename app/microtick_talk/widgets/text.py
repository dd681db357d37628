"""Short text with its terms marked, and what folds away."""

import re
from collections.abc import Callable

from microtick import View, html

_MARKED = re.compile(r"`([^`]+)`|\*([^*]+)\*")
# A term has the colour of its part of the figure.
_COLOURS = {
    "microtask": "microtask",
    "promise": "microtask",
    "task": "task",
    "timer": "task",
    "stack": "stack",
    "frame": "frame",
    "paint": "frame",
    "render": "frame",
}


def colour_of_term(text: str) -> str | None:
    return next((colour for word, colour in _COLOURS.items() if word in text.lower()), None)


def _code(text: str) -> View:
    return html(t"<code>{text}</code>")


def prose(text: str, code: Callable[[str], View] = _code) -> list[object]:
    """`code` in backticks, and a *term* between stars."""
    pieces: list[object] = []
    at = 0
    for found in _MARKED.finditer(text):
        pieces.append(text[at : found.start()])
        at = found.end()
        if found[1]:
            pieces.append(code(found[1]))
        else:
            pieces.append(html(t"<b class={colour_of_term(found[2])}>{found[2]}</b>"))
    return [*pieces, text[at:]]


def fold(summary: str, *content: object) -> View:
    """How a figure was made. The deck leaves it out."""
    return html(t"""
        <details class="fold"><summary>{summary}</summary>
            <div class="flow">{content}</div></details>""")
