"""bind: keeps one property of existing elements equal to a signal."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeVar

from ...bridge import from_javascript
from ...loop import queue_task, request_frame
from ...reactive import Signal
from ...reactive._internal import (
    DeferredErrors,
    Live,
    OnDispose,
    Watcher,
    current_owner,
    defer_error,
    getter_for,
    mirror_to_attribute,
    not_callable,
    run_with_owner,
)
from .._codes import WRITE
from ..forms._resets import resets
from ..patch._patch import commit, emit, find, listeners, new_id, page
from ..values._encoders import Encoder, objects, property_encoder

T = TypeVar("T")
Schedule = Literal["sync", "microtask", "task", "frame"]


class Binding(Watcher, queue="render"):
    """A binding that writes in the flush, in the same patch as all other DOM changes."""

    __slots__ = ("_encode", "_id", "_name", "_source")

    def __init__(
        self, number: int, name: str, source: Any, read: Callable[[], object], encode: Encoder
    ) -> None:
        Watcher.__init__(self, current_owner(), read)
        self._id = number
        self._name = name
        self._source = source  # the signal to write back to, for a two-way binding
        self._encode = encode
        listeners[number] = self

    def _read_encoded(self) -> object:
        if self._children is not None:
            self._dispose_children()
        return self._encode(self._read())

    def _write(self, value: object) -> None:
        if type(value) is list:
            page.write(self._id, objects.pop(), True)
        else:
            page.write(self._id, value)

    def _run(self) -> None:
        emit((WRITE, self._id, self._read_encoded()))

    def _handle_event(self, _: int, value: object) -> None:
        """The element was edited, or its form was reset."""
        try:
            if self._source is not None and not resets.overrules(self._source):
                run_with_owner(None, setattr, self._source, "value", from_javascript(value))
        finally:
            self._run_again()  # the element has changed, even if the signal has not

    def _on_dispose(self) -> None:
        if listeners.pop(self._id, None) is not None:
            page.unbind(self._id)

    def _describe(self) -> str:
        return self._name


class _SyncBinding(Binding, queue="sync"):
    __slots__ = ()

    def _run(self) -> None:
        self._write(self._read_encoded())


class _DeferredBindings:
    """The bindings that wait for one task or one frame. They share it, and its patch."""

    def __init__(self, request: Callable[[Callable[[], None]], object]) -> None:
        self._request = request
        self._waiting: list[Binding] = []

    def add(self, binding: Binding) -> None:
        if not self._waiting:
            run_with_owner(None, self._request, self._write_all)
        self._waiting.append(binding)

    def _write_all(self) -> None:
        waiting, self._waiting = self._waiting, []
        deferred = DeferredErrors()
        for binding in waiting:
            try:
                Watcher._update(binding)
            except BaseException as error:
                defer_error(error)
        commit()
        deferred.report_all()


_next_task, _next_frame = _DeferredBindings(queue_task), _DeferredBindings(request_frame)


class _TaskBinding(Binding):
    __slots__ = ()

    def _update(self) -> None:  # it stays stale meanwhile, so further writes cost nothing
        _next_task.add(self)


class _FrameBinding(Binding):
    __slots__ = ()

    def _update(self) -> None:
        _next_frame.add(self)


_SCHEDULES = {
    "sync": _SyncBinding,
    "microtask": Binding,
    "task": _TaskBinding,
    "frame": _FrameBinding,
}


def bind(
    target: object,
    source: Live[T],
    prop: str = "textContent",
    *,
    schedule: Schedule = "microtask",
    render: Callable[[T], object] | None = None,
    events: Iterable[str] = (),
) -> Binding:
    """Write `source` to a property of the elements that `target` names: now, and after changes.

    `render` turns the value into what is written. After each of `events`, the property is
    copied back into the signal. The result's `dispose()` ends the binding.
    """
    if not isinstance(schedule, str) or schedule not in _SCHEDULES:
        raise ValueError(f"bind has no schedule {schedule!r}. Use one of: {', '.join(_SCHEDULES)}.")
    read = getter_for(source, "The source of bind")
    if render is not None and not callable(render):
        raise not_callable("bind(render=...)", render)
    if not isinstance(prop, str) or not prop:
        raise TypeError(f"bind needs the name of a property, and got {prop!r:.80}")
    names = _event_names(events, source)
    if names and prop == "innerHTML" and render is None:
        raise ValueError("Markup copied back would be shown as text. Bind textContent instead.")
    elements = find(target, "bind", every=True)
    if problem := page.checkProperty(elements, prop):
        raise ValueError(f"bind cannot write {prop!r} on {target!r}: {problem}.")
    tag, holds_text, plain = page.describeProperty(elements, prop)

    kind = _SCHEDULES[schedule]
    one_text = (
        plain and holds_text and prop in ("textContent", "innerHTML") and elements.length == 1
    )
    direct = kind is _SyncBinding and one_text and not (render or names)
    encode = property_encoder(tag, prop, holds_text=holds_text)
    for entered in page.enteredIn(elements, prop) if names else ():  # as while Python loaded
        run_with_owner(None, setattr, source, "value", from_javascript(entered))
    number = new_id()
    page.bind(number, elements, prop, " ".join(names), holds_text)
    binding = kind(
        number,
        f"bind({target!r}, {prop!r})",
        source if names else None,
        read if render is None else lambda: render(read()),
        encode,
    )
    try:
        # Mirroring costs little more than the DOM's own write.
        if direct and (stop := mirror_to_attribute(source, elements[0], prop, encode)):
            OnDispose(binding, stop)
        else:
            binding._write(binding._read_encoded())
    except BaseException:
        binding.dispose()
        raise
    return binding


def _event_names(events: Iterable[str], source: object) -> list[str]:
    names = [events] if isinstance(events, str) else list(events)
    if not all(isinstance(name, str) and name.split() == [name] for name in names):
        raise TypeError(f"bind(events=...) needs names of events, and got {events!r:.80}")
    if names and not isinstance(source, Signal):
        raise TypeError(f"bind(events=...) writes back, so it needs a Signal, not {source!r:.80}")
    return names
