"""All that microtick's other packages may use of this one, beyond its public names."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..reactive import Effect
from ..reactive._internal import Watcher
from ._codes import ATTRIBUTE, EVENT, FORM, REF
from ._mount import mounts
from ._retries import retry_boundaries_on, retry_triggers
from .bindings._bind import Binding
from .forms._forms import FormHole
from .instances._holes import Hole
from .lists._rows import ListSource
from .patch._patch import find, listeners, page, refs
from .templates._part import Part
from .templates._templates import ParsedTemplate
from .templates._views import Array, BareValue, View, is_view, reader_of_items, view_of
from .values._collections import to_list
from .values._encoders import Raw
from .values._live import current, is_live

__all__ = [
    "ATTRIBUTE",
    "EVENT",
    "FORM",
    "REF",
    "Array",
    "BareValue",
    "ParsedTemplate",
    "Part",
    "Raw",
    "after_patch",
    "current",
    "describe_watcher",
    "find",
    "is_live",
    "is_two_way",
    "is_view",
    "mounts",
    "nodes_of",
    "observe_views",
    "page",
    "reader_of_items",
    "renders",
    "retry_boundaries_on",
    "retry_triggers",
    "rewrite_bindings",
    "to_list",
    "view_of",
]


def after_patch(fn: Callable[[], None]) -> None:
    """Call `fn` once the render that is under way has reached the DOM, and before any effect."""
    refs.append(fn)


def nodes_of(hole: Any) -> Any:
    """A JavaScript array of the nodes at the top of the view that `hole` is in."""
    return page.nodesOf(hole._instance_id())


def rewrite_bindings() -> None:
    """For a page whose elements were changed behind their bindings."""
    for binding in list(listeners.values()):
        if isinstance(binding, Binding):
            binding._write(binding._read_encoded())


def renders(watcher: Watcher) -> bool:
    """Whether a watcher writes to the page."""
    return isinstance(watcher, (Hole, Binding, ListSource))


def describe_watcher(watcher: Watcher) -> str:
    if isinstance(watcher, Hole):
        written = " ".join(watcher._part.expression.split())
        return f"the hole {{{written:.60}}} in the template at {watcher._part.where}"
    return (
        f"the effect {watcher._describe()}" if isinstance(watcher, Effect) else watcher._describe()
    )


def is_two_way(watcher: Watcher) -> bool:
    """Whether a watcher's control also writes to its signal."""
    return isinstance(watcher, FormHole) or (
        isinstance(watcher, Binding) and watcher._source is not None
    )


def observe_views(fn: Callable[[ParsedTemplate, tuple[Any, ...]], tuple[Any, ...]]) -> None:
    """From now on, pass each new view's holes through `fn`. This costs nothing until called."""
    original = View.__init__

    def observed(view: View, template: ParsedTemplate, holes: tuple[Any, ...]) -> None:
        original(view, template, fn(template, holes))

    View.__init__ = observed  # type: ignore[assignment, method-assign]
