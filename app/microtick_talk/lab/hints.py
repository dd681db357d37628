"""Notes on a program that was written for somewhere else: a page, a prompt or the other editor."""

import re

from ..editing.paste_repair import is_transcript

_OF_A_PAGE = "document|window|alert|confirm|prompt|localStorage|sessionStorage|history"
_NEEDS_A_PAGE = re.compile(
    rf"(?:ReferenceError: |NameError: name '|AttributeError: |cannot import name ')({_OF_A_PAGE})\b"
)
_OF_THE_FIGURES = re.compile(
    r"(?:ReferenceError: |NameError: name ')(work|label|sleep|port|send)\b"
)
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


def hints(language: str, source: str, error: str | None) -> list[str]:
    found = [_TRANSCRIPT] if language == "python" and is_transcript(source) else []
    other, signs = _OTHER[language]
    if _NOT_UNDERSTOOD.search(error or "") and re.search(signs, source, re.M):
        found.append(f"This looks like {other}. Choose {other} above the editor, and put it there.")
    elif needed := _NEEDS_A_PAGE.search(error or ""):
        printing = "print" if language == "python" else "console.log"
        found.append(
            f"“{needed[1]}” belongs to a web page, and the lab runs your program without a page. "
            f"Use {printing} to show a value."
        )
    elif needed := _OF_THE_FIGURES.search(error or ""):
        found.append(
            f"If this comes from one of the essay’s figures: only they provide “{needed[1]}”. "
            "Define it yourself, or leave that line out."
        )
    return found
