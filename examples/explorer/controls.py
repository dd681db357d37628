"""What was assumed about the file, each with a control to change it."""

from collections.abc import Callable, Mapping
from typing import Any

import state
from microtick import View, html
from ordering import KEYS, TEXT
from reading import ENCODINGS, SEPARATORS


def _select(
    id: str,
    label: str,
    choices: Callable[[], Mapping[Any, str]],
    in_use: Callable[[], object],
    choose: Callable[[str], None],
) -> View:
    def options() -> list[View]:
        return [html(t"<option value={key}>{name}</option>") for key, name in choices().items()]

    return html(t"""
        <label>{label}
            <select id={id} value={in_use} onchange={(lambda event: choose(event.target.value))}>
                {options}</select></label>""")


def reading() -> list[View]:
    def lines() -> dict[int, str]:
        first_lines = state.layout.value.first_lines
        return {0: "None"} | {line: f"Line {line}: {text}" for line, text in first_lines.items()}

    def choose_separator(separator: str) -> None:
        state.separator.value, state.header_line.value = separator, None

    return [
        _select(
            "separator",
            "Separator",
            lambda: SEPARATORS,
            lambda: state.layout.value.separator,
            choose_separator,
        ),
        _select(
            "header",
            "Header",
            lines,
            lambda: state.layout.value.header_line,
            lambda line: state.header_line.set(int(line)),
        ),
        _select(
            "encoding",
            "Encoding",
            lambda: ENCODINGS,
            lambda: state.encoding.value,
            state.encoding.set,
        ),
    ]


def sorting() -> View:
    def in_use() -> str:
        return shown.found.sorted_as if (shown := state.result.value) else ""

    def choose(kind: str) -> None:
        if sort := state.sort.value:
            state.sort.value = sort._replace(kind=kind)

    kinds = {kind: kind for kind in (TEXT, *KEYS)}
    select = _select("kind", "Sorted as", lambda: kinds, in_use, choose)
    return html(t"<span hidden={(lambda: not in_use())}>{select}</span>")
