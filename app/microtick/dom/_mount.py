"""mount: puts a view in an element of the page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..reactive import Readable, Scope
from ..reactive._internal import DeferredErrors, Owner, not_synchronous, rendering, run_with_owner
from ._build import build
from ._codes import CLOSE
from .instances._instances import Instance
from .patch._patch import commit, emit, find, new_id, ops, page, refs
from .templates._views import View

_mounted: dict[int, Scope] = {}


class _Root(Owner):
    """Owns the mounted view, and removes its nodes from the page when it is disposed."""

    __slots__ = ("_id",)

    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self._id = new_id()

    def _on_dispose(self) -> None:
        if _mounted.pop(self._id, None) is not None:
            first = len(ops)
            emit((CLOSE, self._id))
            commit(first, len(refs))


def mounts() -> list[Scope]:
    return list(_mounted.values())


def mount(target: object, view: View | Readable[object] | Callable[[], object]) -> Scope:
    """Replace the content of `target` with a view, or with what a function returns, called once.

    The page is written before this returns. Disposing the returned scope removes it again.
    """
    if isinstance(view, str):
        raise TypeError(f'mount needs a view, such as html(t"..."), and got str {view!r:.60}')
    element = find(target, "mount", every=False)[0]
    if (tag := page.tagOf(element)) in ("script", "style"):
        raise ValueError(f"mount cannot fill {target!r}: text in a <{tag}> is code.")
    scope = Scope()
    try:
        with rendering():
            _show(scope, view, element)
    except BaseException:
        scope.dispose()
        raise
    return scope


def _show(scope: Scope, view: object, element: object) -> None:
    deferred = DeferredErrors()
    content: Any = run_with_owner(scope, view) if callable(view) else view
    if hasattr(content, "cr_frame"):
        content.close()
        raise not_synchronous("mount", view)
    first_op, first_ref = len(ops), len(refs)
    root = _Root(scope)
    instance = Instance(root)
    instance._id = new_id()
    try:
        run_with_owner(instance, build, instance, content, root._id, 0)
        deferred.raise_all("lists")
    except BaseException:
        del ops[first_op:], refs[first_ref:]
        raise
    if (earlier := _mounted.get(page.mountedOn(element))) is not None:
        scope._replace(earlier)  # `scope` may have been created inside it, as by one of its timers
        deferred.report_all()
    page.open(root._id, element)
    _mounted[root._id] = scope
    commit(first_op, first_ref)
