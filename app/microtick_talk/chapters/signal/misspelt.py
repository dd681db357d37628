"""Finds a misspelt property, such as `textContnet`, which the DOM accepts in silence."""

import difflib
from typing import Any

import js


def take_misspelt(paragraphs: list[Any]) -> tuple[str, str] | None:
    """The name of one that was set, and a message. All of them are removed."""
    added = [(each, name) for each in paragraphs for name in js.Object.keys(each)]
    for paragraph, name in added:
        js.Reflect.deleteProperty(paragraph, name)
    if not added:
        return None
    paragraph, name = added[0]
    close = difflib.get_close_matches(name, dir(paragraph), 1)
    guess = f" Did you mean “{close[0]}”?" if close else ""
    return name, f"A paragraph has no property “{name}”, so setting it shows nothing.{guess}"
