"""The lab's state: a guess, the last result, and what the buttons do."""

import js
from microtick import Computed, Effect, Signal, loop

from ..figure import LANGUAGES, language
from ..measuring.experiments import Result, runner_of, running
from . import links, programs
from .programs import puzzle, texts

MANY_RUNS = 40

lab = runner_of("lab")
guess: Signal[tuple[str, ...]] = Signal(())
last_run: Signal[Result | None] = Signal(None)
compare = Signal(False)  # run an edited program beside the other language's
notice = Signal("")
problem = Signal("")
link = Signal("")
_asked: list[dict[str, str]] = []  # the programs whose result is expected


def _written() -> dict[str, str]:
    """What each editor holds, unless it is blank."""
    both = zip(LANGUAGES, texts(puzzle.value), strict=True)
    return {name: text.value for name, text in both if text.value.strip()}


def _programs_of(ran: Result) -> dict[str, str]:
    both = {"python": ran["code"], "javascript": (ran["javascript"] or {}).get("code", "")}
    return {name: code for name, code in both.items() if code.strip()}


def _to_run() -> dict[str, str]:
    """Once either editor has been changed, the two may hold unrelated programs."""
    written = _written()
    if compare.value or not programs.is_edited(puzzle.value):
        return written
    return {name: code for name, code in written.items() if name == language.value}


@Computed
def edited() -> bool:
    """Whether the editor that is shown has been changed."""
    now, shown = puzzle.value, language.value
    return texts(now)[shown != "python"].value != programs.original(now, shown)


@Computed
def can_compare() -> bool:
    return programs.is_edited(puzzle.value) and len(_written()) > 1


@Computed
def can_guess() -> bool:
    return bool(puzzle.value.choices) and _to_run().get("python") == puzzle.value.python


@Computed
def _is_current() -> bool:
    ran = _programs_of(last_run.value) if last_run.value else {}
    return language.value in ran and ran.items() <= _written().items()


@Computed
def result() -> Result | None:
    """The last run, while the code that is shown is what ran. Undo brings it back."""
    return last_run.value if _is_current.value else None


def reset() -> None:
    """Also before a puzzle is guessed again."""
    if _asked:
        lab.cancel()
    _asked.clear()
    guess.value, last_run.value = (), None
    notice.value = problem.value = link.value = lab.error.value = ""


def restore() -> None:
    now, shown = puzzle.peek(), language.peek()
    texts(now)[shown != "python"].value = programs.original(now, shown)


def run(runs: int = 1) -> None:
    if running.peek() is not None:
        return
    now = puzzle.peek()
    notice.value = problem.value = link.value = ""
    chosen = _to_run()
    python, javascript = (chosen.get(name, "") for name in LANGUAGES)
    if language.peek() not in chosen:
        problem.value = "There is nothing to run: the editor is empty."
        return
    _asked[:] = [chosen]
    if now.on_page:
        lab.start(puzzle=now.name)
    else:
        lab.start(code=python, javascript=javascript, runs=MANY_RUNS if now.open_order else runs)


def share() -> None:
    notice.value = problem.value = link.value = ""
    try:
        fragment = links.encode(*(_to_run().get(name, "") for name in LANGUAGES))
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
    compare.value = False
    if not all(written := [bool(text.peek().strip()) for text in texts(puzzle.peek())]):
        language.value = "javascript" if written[1] else "python"
    notice.value = "This program came from a link. Read it before you run it."


def _leave_link() -> None:
    if js.location.hash.startswith(links.PREFIX):  # or a reload would go back to the link
        js.history.replaceState(None, "", "#lab")


def choose(name: str) -> None:
    programs.choose(name)
    reset()
    compare.value = False
    _leave_link()


def _on_edit(*_: object) -> None:
    programs.chosen.value = puzzle.peek().name
    link.value = notice.value = problem.value = lab.error.value = ""
    _leave_link()


@Effect
def _watch_edits() -> None:
    for text in texts(puzzle.value):
        Effect(lambda text=text: text.subscribe(_on_edit))  # type: ignore[misc]


def _take(new: Result | None, _: Result | None) -> None:
    """`microtick.run` shares the runner, and may have run some other program."""
    expected = _asked.pop() if _asked else _written()
    if new is None or _programs_of(new).items() <= expected.items():
        last_run.value = new
    now, guessed = puzzle.peek(), guess.peek()
    orders = (
        [tuple(o["output"]) for o in new["orders"]] if new and new["code"] == now.python else []
    )
    if guessed and guessed in orders:
        programs.solved(now).value = "yes"


lab.result.subscribe(_take)
_take(lab.result.peek(), None)  # from before a reload
