"""The lab's state: the chosen program, its drafts, a guess and the last result."""

import zlib

import js

from microtick import Computed, Signal, loop

from ...drafts import draft
from ...experiments import Result, runner_of, running
from . import links
from .puzzles import PUZZLES, Puzzle

MANY_RUNS = 40

OWN = Puzzle(
    "own",
    "Your own program",
    """
    # At hand: loop, Promise, spawn, Signal, Computed, Effect, asyncio
    async def main():
        print("before")
        await loop.next_task()
        print("after")

    spawn(main())
    print("meanwhile")
    """,
    "",
)

lab = runner_of("lab")
shared: Signal[Puzzle | None] = Signal(None)
chosen = draft("lab.chosen", next(iter(PUZZLES)))
guess: Signal[tuple[str, ...]] = Signal(())
result: Signal[Result | None] = Signal(None)
notice = Signal("")
problem = Signal("")
link = Signal("")
_asked: list[str] = []  # the Python whose result is expected


@Computed
def puzzle() -> Puzzle:
    linked = shared.value
    if linked is not None and chosen.value == linked.name:
        return linked
    return PUZZLES.get(chosen.value, OWN)


def texts(of: Puzzle) -> tuple[Signal[str], Signal[str]]:
    """The Python and the JavaScript. What runs on the page never comes from storage."""
    if of.on_page:
        return Signal(of.python), Signal(of.javascript)
    return draft(f"lab.{of.name}.python", of.python), draft(f"lab.{of.name}.js", of.javascript)


@Computed
def edited() -> bool:
    now = puzzle.value
    return [text.value for text in texts(now)] != [now.python, now.javascript]


@Computed
def python_edited() -> bool:
    return texts(puzzle.value)[0].value != puzzle.value.python


def reset() -> None:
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


def run(runs: int = 1) -> None:
    if running.peek() is not None:
        return
    now = puzzle.peek()
    notice.value = problem.value = link.value = ""
    python, javascript = (text.peek() for text in texts(now))
    _asked[:] = [python]
    if now.on_page:
        lab.start(puzzle=now.name)
    else:
        lab.start(code=python, javascript=javascript, runs=MANY_RUNS if now.open_order else runs)


def share() -> None:
    notice.value = problem.value = link.value = ""
    try:
        fragment = links.encode(*(text.peek() for text in texts(puzzle.peek())))
    except ValueError as error:
        problem.value = str(error)
        return
    link.value = js.location.href.partition("#")[0] + fragment
    notice.value = "This link holds the program."
    if clipboard := getattr(js.navigator, "clipboard", None):
        loop.Promise.call(clipboard, "writeText", link.peek()).then(
            lambda _: setattr(notice, "value", "Link copied."), lambda _: None
        )


def open_link(_: object = None) -> None:
    """Show the program in the URL, if there is one. It is never run."""
    fragment = js.location.hash
    if not fragment.startswith(links.PREFIX):
        return
    try:
        python, javascript = links.decode(fragment)
    except ValueError as error:
        notice.value, problem.value = "", str(error)
        return
    linked = Puzzle(f"link-{zlib.crc32(fragment.encode()):08x}", "From a link", "", "")
    linked.python, linked.javascript = python, javascript  # as they are, with their indents
    shared.value = linked
    chosen.value = linked.name
    reset()
    notice.value = "This program came from a link. Read it before you run it."


def choose(name: str) -> None:
    chosen.value = name
    reset()
    if js.location.hash.startswith(links.PREFIX):  # or a reload would go back to the link
        js.history.replaceState(None, "", "#lab")


def _take(new: Result | None, _: Result | None) -> None:
    """`microtick.run` shares the runner, and may have run some other program."""
    expected = _asked.pop() if _asked else texts(puzzle.peek())[0].peek()
    if new is None or new["code"] == expected:
        result.value = new


lab.result.subscribe(_take)
_take(lab.result.peek(), None)  # from before a reload
