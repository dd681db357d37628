"""Bindings, templates and keyed lists. A round's DOM changes cross the bridge in one call."""

from ._bind import bind
from ._mount import mount
from ._views import View, each, html, raw

__all__ = ["View", "bind", "each", "html", "mount", "raw"]
