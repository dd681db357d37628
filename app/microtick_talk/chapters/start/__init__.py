"""Where the essay leads on to: a small app, running beside its source, and a test of it."""

import pkgutil

import js
from microtick import Signal, View, html

from ...slides import Press, Slide
from ...widgets import code


def _source(name: str) -> str:
    return (pkgutil.get_data(__package__, f"{name}.py.txt") or b"").decode().rstrip()


def _app() -> View:
    def run(_: object) -> None:
        exec(compile(_source("app"), "main.py", "exec"), {})

    return html(t"""
        <div class="card example">{code(_source("app"), label="The app’s main.py")}
            <div id="app" role="group" aria-label="The app, running" ref={run}></div></div>""")


class _Click(Press):
    def __init__(self) -> None:
        self._is_done = Signal(False)

    def upcoming(self) -> str | None:
        return None if self._is_done.value else "Clicks the app’s button"

    def forward(self) -> None:
        self._is_done.value = True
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
