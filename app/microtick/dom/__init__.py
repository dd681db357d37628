"""Rendering. _mount.py and _build.py put these together:

values/     how a Python value becomes text, an attribute, a class, a style or a list of views
patch/      the list of a round's DOM changes, and the JavaScript that applies it
templates/  `html`, `raw` and `each`, and the parser that checks a template's markup once
instances/  a rendered view: its DOM nodes, its live holes and its event handlers
forms/      the state of form controls: two-way bindings, what the user has entered, and resets
lists/      keyed lists: the diff of their keys, their rows, and the fewest DOM moves
bindings/   `bind`, for elements that are already in the page

A *part* is the place in the DOM that takes a hole's value. An attribute is one part, however many
holes it has.
"""

from ._mount import mount
from .bindings._bind import bind
from .templates._views import View, each, html, raw

__all__ = ["View", "bind", "each", "html", "mount", "raw"]
