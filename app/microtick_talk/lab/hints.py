"""Notes on a program that was written for somewhere else: a page, a prompt or the other editor."""

import re
from collections.abc import Iterator

from ..editing.paste_repair import is_transcript
from .puzzles import PUZZLES

_OF_A_PAGE = r"document|button|alert|confirm|prompt|localStorage|sessionStorage|history|\$|jQuery"
_MISSING = re.compile(
    r"(?:ReferenceError: |NameError: name '|AttributeError: |cannot import name ')([\w$]+)"
)
# What tutorials use and a worker lacks: how it would have run, and the puzzle that shows that.
_UNSUPPORTED = {
    "MutationObserver": ("Its callback is a microtask", "now-soon-later"),
    "requestIdleCallback": ("Its callback is a task that the browser may put off", "open-race"),
    "XMLHttpRequest": ("Its answer comes as a task, as a timer does", "between-timers"),
    "window.postMessage": ("Its message comes as a task", "open-race"),
    "window.onload": ("An event comes as a task", "real-click"),
    "window.addEventListener": ("An event comes as a task", "real-click"),
    "window.document": ("A click comes as a task", "real-click"),
}
_NO_ERROR = r"(?!.(error|unhandledrejection))"  # a worker has those events too
_AS_A_GLOBAL = re.compile(r"(?ms)^(?:var|function) (\w+)\b.*\b(?:window|globalThis)\.\1\b")
_NO_GLOBAL = (
    "On a page, a top-level var or function is also a property of window. The lab runs your "
    "program as Node runs a file, so “{}” is not."
)
_OF_THE_FIGURES = ("work", "label", "sleep", "port", "send")
_NOT_UNDERSTOOD = re.compile("(Syntax|Indentation|Name|Reference)Error")
# For each editor: the other language, and what gives that language away.
_OTHER = {
    "python": (
        "JavaScript",
        r"\bconsole\.log\(|\) *=>|^\s*((const|let|var) \w+ *=|(async )?function\b.*\{)",
    ),
    "javascript": ("Python", r"^\s*(print\(|(async )?def \w+\(|import \w+$|from [\w.]+ import )"),
}
_TRANSCRIPT = (
    "This was copied from Python’s prompt. The lab ran the lines that begin with “>>>” or “...” as "
    "one program, so a value is shown only if the program prints it."
)


def _unsupported(source: str, error: str) -> Iterator[str]:
    """A program may catch the error, or never get one, so its text is searched too."""
    for name, (how, puzzle) in _UNSUPPORTED.items():
        is_used = (
            re.search(rf"\b{re.escape(name)}( ?[(=]|\.\w){_NO_ERROR}", source) or name in error
        )
        if is_used and not re.search(rf"\b(class|function|def|const|let|var) {name}\b", source):
            yield (
                f"The lab has no page, so it does not support {name}. {how}: see the puzzle "
                f"“{PUZZLES[puzzle].title}”."
            )


def _is_of_a_page(name: str, source: str) -> bool:
    """Whether it is a page's own global, or is used as an element: each id is a global too."""
    as_an_element = rf"\b{re.escape(name)}\.(addEventListener|click|on[a-z]+)\b"
    return bool(re.fullmatch(_OF_A_PAGE, name) or re.search(as_an_element, source))


def hints(language: str, source: str, error: str | None) -> list[str]:
    found = [_TRANSCRIPT] if language == "python" and is_transcript(source) else []
    found += _unsupported(source, error or "")
    if language == "javascript" and (declared := _AS_A_GLOBAL.search(source)):
        found.append(_NO_GLOBAL.format(declared[1]))
    other, signs = _OTHER[language]
    needed = _MISSING.search(error or "")
    if _NOT_UNDERSTOOD.search(error or "") and re.search(signs, source, re.M):
        found.append(f"This looks like {other}. Choose {other} above the editor, and put it there.")
    elif needed and needed[1] in _OF_THE_FIGURES:
        found.append(
            f"If this comes from one of the essay’s figures: only they provide “{needed[1]}”. "
            "Define it yourself, or leave that line out."
        )
    elif needed and _is_of_a_page(needed[1], source):
        printing = "print" if language == "python" else "console.log"
        found.append(
            f"“{needed[1]}” belongs to a web page, and the lab runs your program without a page. "
            f"Use {printing} to show a value. For a button, see the puzzles "
            f"“{PUZZLES['real-click'].title}” and “{PUZZLES['scripted-click'].title}”."
        )
    return found
