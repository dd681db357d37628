"""Where the essay leads on to: a small app, running beside its source, and a test of it."""

import pkgutil
from typing import Any

import js
from microtick import Effect, Signal, View, html

from ...session_storage import kept
from ...slides import Press, Slide
from ...widgets import code

_count: Signal[int] = kept("start.count", 0)  # the app's, which so outlasts a reload


def _source(name: str) -> str:
    return (pkgutil.get_data(__package__, f"{name}.py.txt") or b"").decode().rstrip()


def _app() -> View:
    def run(_: object) -> None:
        names: dict[str, Any] = {}
        exec(compile(_source("app"), "main.py", "exec"), names)
        Effect(lambda: names["count"].set(_count.value))
        Effect(lambda: _count.set(names["count"].value))

    return html(t"""
        <div class="card example">{code(_source("app"), label="The app’s main.py")}
            <div id="app" role="group" aria-label="The app, running" ref={run}></div></div>""")


class _Click(Press):
    def upcoming(self) -> str | None:
        return None if _count.value else "Clicks the app’s button"

    def forward(self) -> None:
        js.document.querySelector("#app button").click()


FIGURES = {"app": _app, "test": lambda: code(_source("test"), label="A test of the app")}
SLIDES = [
    Slide(
        "app",
        "A million updates, one DOM write",
        "microtick’s signals batch with a *microtask*. This is a complete app.",
        "The loop makes a million updates, and the page is written once.",
        30,
        "start/app",
        [_Click()],
    )
]
