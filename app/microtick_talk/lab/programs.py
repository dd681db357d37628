"""Which program the lab shows: a puzzle, your own, one from a link, or your edit of that."""

import zlib
from itertools import count

from microtick import Computed, Signal

from ..editing.drafts import draft, save, saved, saved_keys, versions
from ..session_storage import kept
from . import links
from .puzzles import PUZZLES, Puzzle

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
_ENDINGS = {"python": "python", "javascript": "js"}


def key(of: Puzzle, language: str) -> str:
    return f"lab.{of.name}.{_ENDINGS[language]}"


def texts(of: Puzzle) -> tuple[Signal[str], Signal[str]]:
    """The Python and the JavaScript. What runs on the page never comes from storage."""
    if of.on_page:
        return Signal(of.python), Signal(of.javascript)
    return draft(key(of, "python"), of.python), draft(key(of, "javascript"), of.javascript)


def original(of: Puzzle, language: str) -> str:
    return of.python if language == "python" else of.javascript


def is_edited(of: Puzzle) -> bool:
    return [text.value for text in texts(of)] != [of.python, of.javascript]


def _has_draft(of: Puzzle) -> bool:
    return any(versions(key(of, language)) for language in _ENDINGS)


def _from_link(name: str, fragment: str) -> Puzzle:
    found = Puzzle(name, "From a link", "", "")
    found.python, found.javascript = links.decode(fragment)  # as they are, with their indents
    return found


def _edited_links() -> dict[str, Puzzle]:
    found = {}
    for name in (
        k.split(".")[1] for k in saved_keys() if k.startswith("lab.") and k.endswith(".link")
    ):
        try:
            program = _from_link(name, saved(f"lab.{name}.link") or "")
        except ValueError:
            continue
        if _has_draft(program):
            found[name] = program
    return found


linked: Signal[dict[str, Puzzle]] = Signal(_edited_links())
chosen: Signal[str] = kept("lab.chosen", "", resets=False)  # in this tab
_last_chosen = saved("lab.chosen") or next(iter(PUZZLES))  # in any


@Computed
def _name() -> str:
    """Apart from `puzzle`, which counts as changed whenever it runs, and rebuilds the editors."""
    return chosen.value or _last_chosen


@Computed
def puzzle() -> Puzzle:
    return (PUZZLES | linked.value).get(_name.value, OWN)


def choose(name: str) -> None:
    chosen.value = name
    if name not in linked.peek():
        save("lab.chosen", name)


def choose_link(fragment: str) -> None:
    """Show it as it was sent. Each earlier edit of it stays a program of its own."""
    first = f"link-{zlib.crc32(fragment.encode()):08x}"
    for number in count(1):
        program = _from_link(first if number == 1 else f"{first}-{number}", fragment)
        linked.value = linked.peek() | {program.name: program}
        if not _has_draft(program) and not is_edited(program):
            break
        save(f"lab.{program.name}.link", fragment)
    for text in texts(program):
        text.subscribe(lambda *_: save(f"lab.{program.name}.link", fragment))
    chosen.value = program.name


def solved(of: Puzzle) -> Signal[str]:
    return draft(f"lab.{of.name}.solved", "")


def title(of: Puzzle) -> str:
    if of.name in PUZZLES:
        return (
            f"{list(PUZZLES).index(of.name) + 1}. {of.title}{' (solved)' * bool(solved(of).value)}"
        )
    if of is OWN or not is_edited(of):
        return of.title
    return f"Your edit of a link: {(of.python or of.javascript).strip().partition(chr(10))[0]:.24}"
