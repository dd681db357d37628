"""mount: puts a view in an element of the page."""

from __future__ import annotations

from collections.abc import Callable

from ..reactive import Readable, Scope
from ..reactive._errors import not_synchronous, raise_all
from ..reactive._owner import call_as
from ..reactive._state import errors, report_errors, state, take_errors
from ._instances import Instance
from ._patch import CLOSE, commit, find, new_id, ops, page, refs
from ._views import View

_mounted: dict[int, Scope] = {}


class _Root:
    """Ends with the mount's scope, and takes its nodes out of the page."""

    def __init__(self, scope: Scope) -> None:
        self.id = new_id()
        self.instance = Instance()
        scope._adopt(self)

    def _end(self) -> None:
        self.instance._end()
        if _mounted.pop(self.id, None) is not None:
            first = len(ops)
            ops.extend((CLOSE, self.id))
            commit(first, len(refs))


def _replace(earlier: Scope, scope: Scope) -> None:
    """End `earlier`. If `scope` was made inside it, as by one of its timers, it takes its place."""
    owner, outer = scope._owner, earlier._owner
    if owner is not None:
        owner._disown(scope)
    earlier._end()
    scope._owner = heir = outer if owner is not None and owner._ended else owner
    if heir is not None:
        heir._adopt(scope)


def mount(target: object, view: View | Readable[object] | Callable[[], object]) -> Scope:
    """Replace the content of `target` with a view, or with what a function returns, called once.

    The page is written before this returns. Disposing the returned scope removes it again.
    """
    if isinstance(view, str):
        raise TypeError(f'mount needs a view, such as html(t"..."), and got str {view!r:.60}')
    element = find(target, "mount", every=False)[0]
    if getattr(element, "localName", None) in ("script", "style"):
        raise ValueError(f"mount cannot fill {target!r}: text in a <{element.localName}> is code.")
    scope = Scope()
    since = len(errors)
    state.busy += 1
    try:
        content = call_as(scope, view) if callable(view) else view
        if hasattr(content, "cr_frame"):
            content.close()  # type: ignore[attr-defined]
            raise not_synchronous("mount", view)
        first_op, first_ref = len(ops), len(refs)
        root = _Root(scope)
        try:
            call_as(scope, root.instance._build, content, root.id, 0)
            raise_all(take_errors(since), "lists")
        except BaseException:
            del ops[first_op:], refs[first_ref:]
            raise
        if (earlier := _mounted.get(page.mountedOn(element))) is not None:
            _replace(earlier, scope)
            report_errors(since)
        page.open(root.id, element)
        _mounted[root.id] = scope
        commit(first_op, first_ref)
    except BaseException:
        scope.dispose()
        raise
    finally:
        state.busy -= 1
    return scope
