"""Where the essay leads on to: a small app, running beside its source, and a test of it."""

import pkgutil

from microtick import View, html

from ...slides import Slide
from ...widgets import code


def _source(name: str) -> str:
    return (pkgutil.get_data(__package__, f"{name}.py.txt") or b"").decode().rstrip()


def _app() -> View:
    def run(_: object) -> None:
        exec(compile(_source("app"), "main.py", "exec"), {})

    return html(t"""
        <div class="card example">{code(_source("app"), label="The app’s main.py")}
            <div id="app" role="group" aria-label="The app, running" ref={run}></div></div>""")


FIGURES = {"app": _app, "test": lambda: code(_source("test"), label="A test of the app")}
SLIDES = [
    Slide(
        "app",
        "A million updates, one DOM write",
        "microtick’s signals batch with a *microtask*. This is a complete app.",
        "Click the button. The loop makes a million updates, and the page is written once.",
        30,
        "start/app",
    )
]
