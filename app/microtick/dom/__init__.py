"""Bindings, templates and keyed lists. A round's DOM changes cross the bridge in one call."""

from ._mount import mount
from .bindings._bind import bind
from .templates._views import View, each, html, raw

__all__ = ["View", "bind", "each", "html", "mount", "raw"]
