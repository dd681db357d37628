"""The lab's state: a guess, the last result, and what the buttons do."""

import js
from microtick import Computed, Effect, Signal, loop

from ..experiments import Result, runner_of, running
from ..figure import language
from . import links, programs
from .programs import puzzle, texts

MANY_RUNS = 40

lab = runner_of("lab")
guess: Signal[tuple[str, ...]] = Signal(())
result: Signal[Result | None] = Signal(None)
notice = Signal("")
problem = Signal("")
link = Signal("")
_asked: list[tuple[str, str]] = []  # the programs whose result is expected


@Computed
def edited() -> bool:
    return programs.is_edited(puzzle.value)


@Computed
def python_edited() -> bool:
    return texts(puzzle.value)[0].value != puzzle.value.python


def reset() -> None:
    """Also before a puzzle is guessed again."""
    if _asked:
        lab.cancel()
    _asked.clear()
    guess.value, result.value = (), None
    notice.value = problem.value = link.value = lab.error.value = ""


def restore() -> None:
    now = puzzle.peek()
    python, javascript = texts(now)
    python.value, javascript.value = now.python, now.javascript
    reset()


def _to_run() -> tuple[str, str]:
    """JavaScript that was written here runs alone, unless the Python was too."""
    now = puzzle.peek()
    python, javascript = (text.peek() for text in texts(now))
    is_alone = (
        language.peek() == "javascript" and javascript != now.javascript and python == now.python
    )
    return "" if is_alone else python, javascript if javascript.strip() else ""


def run(runs: int = 1) -> None:
    if running.peek() is not None:
        return
    now = puzzle.peek()
    notice.value = problem.value = link.value = ""
    python, javascript = _to_run()
    if not python.strip() and not javascript:
        problem.value = "There is nothing to run: the editor is empty."
        return
    _asked[:] = [(python, javascript)]
    if now.on_page:
        lab.start(puzzle=now.name)
    else:
        lab.start(code=python, javascript=javascript, runs=MANY_RUNS if now.open_order else runs)


def share() -> None:
    notice.value = problem.value = link.value = ""
    try:
        fragment = links.encode(*_to_run())
    except ValueError as error:
        problem.value = str(error)
        return
    link.value = js.location.href.partition("#")[0] + fragment
    notice.value = "This link holds the program."
    if clipboard := getattr(js.navigator, "clipboard", None):
        loop.Promise.call(clipboard, "writeText", link.peek()).then(
            lambda _: notice.update(lambda old: old and "Link copied."), lambda _: None
        )


def open_link(_: object = None) -> None:
    """Show the program in the URL, if there is one. It is never run."""
    fragment = js.location.hash
    if not fragment.startswith(links.PREFIX):
        return
    try:
        programs.choose_link(fragment)
    except ValueError as error:
        notice.value, problem.value = "", str(error)
        return
    reset()
    if not all(written := [bool(text.peek().strip()) for text in texts(puzzle.peek())]):
        language.value = "javascript" if written[1] else "python"
    notice.value = "This program came from a link. Read it before you run it."


def _leave_link() -> None:
    if js.location.hash.startswith(links.PREFIX):  # or a reload would go back to the link
        js.history.replaceState(None, "", "#lab")


def choose(name: str) -> None:
    programs.choose(name)
    reset()
    _leave_link()


def _on_edit(*_: object) -> None:
    programs.chosen.value = puzzle.peek().name
    link.value = notice.value = ""
    _leave_link()


@Effect
def _watch_edits() -> None:
    for text in texts(puzzle.value):
        Effect(lambda text=text: text.subscribe(_on_edit))  # type: ignore[misc]


def _take(new: Result | None, _: Result | None) -> None:
    """`microtick.run` shares the runner, and may have run some other program."""
    expected = _asked.pop() if _asked else _to_run()
    if new is None or (new["code"], (new["javascript"] or {}).get("code", "")) == expected:
        result.value = new
    now, guessed = puzzle.peek(), guess.peek()
    orders = (
        [tuple(o["output"]) for o in new["orders"]] if new and new["code"] == now.python else []
    )
    if guessed and guessed in orders:
        programs.solved(now).value = "yes"


lab.result.subscribe(_take)
_take(lab.result.peek(), None)  # from before a reload
