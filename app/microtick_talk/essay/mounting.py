"""Brings the essay's figures to life. There is one copy of each, which the deck borrows.

A figure's path is its chapter and its name in that chapter's `FIGURES`, as in "timers/zero".
"""

from collections.abc import Callable
from typing import Any

import js
from microtick import Scope, html, mount

from .. import contents
from ..measuring.experiments import explain

_live: dict[str, Any] = {}  # each figure's element, once it is mounted
_page = Scope()  # owns the figures, whoever was the first to ask for one


def home_id(path: str) -> str:
    """The id of a figure's place in the essay."""
    return f"figure-{path.replace('/', '-')}"


def _view_of(path: str) -> Callable[[], object]:
    chapter, _, name = path.partition("/")
    if chapter not in contents.CHAPTERS:
        raise ValueError(
            f"The figure {path} must start with one of: {', '.join(contents.CHAPTERS)}."
        )
    known: dict[str, Callable[[], object]] = contents.load(chapter).FIGURES
    if name not in known:
        raise ValueError(f"There is no figure {path}. That chapter has: {', '.join(known)}.")
    return known[name]


def show(path: str) -> Any:
    """Mount a figure, unless that has been done. Returns its element."""
    if path not in _live:
        _live[path] = element = js.document.querySelector(f'[data-figure="{path}"]')
        with _page:
            try:
                mount(element, _view_of(path))
            except Exception as error:  # one broken figure must not take the others with it
                mount(element, html(t'<p class="error" role="alert">{explain(error)}</p>'))
    return _live[path]


def show_all(selector: str = "[data-figure]") -> None:
    for element in js.document.querySelectorAll(selector):
        show(element.dataset.figure)


def borrow(path: str, into: Any) -> Callable[[], None]:
    """Move a figure into another element. Returns a function that moves it back."""
    element = show(path)
    into.append(element)
    home = js.document.getElementById(home_id(path))
    return lambda: home.prepend(element) if into.contains(element) else None
