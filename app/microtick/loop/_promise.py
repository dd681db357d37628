"""Promise and spawn.

The outcome stays in Python, so values and exceptions keep their identity. The waiting is done by
one of the browser's promises, which stays in JavaScript. Each step takes the microtasks that
ECMAScript gives it.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterable
from contextvars import copy_context
from functools import partial
from types import CoroutineType, TracebackType
from typing import Any, Generic, TypeVar, overload

from ..bridge import IN_BROWSER, Arguments, require_browser
from ..reactive._internal import free_iteratively, not_callable, run_with_owner
from ._jobs import format_error, jobs, js_promises, new_id, queues

T = TypeVar("T")
U = TypeVar("U")

Reaction = Callable[["Promise[Any]", object], None]  # gets the settled promise


def no_executor(*_: object) -> None:
    """The executor of a promise that this package settles itself."""


class Promise(Generic[T]):
    """A JavaScript promise for Python values. Its callbacks run on microtasks."""

    __slots__ = ("__weakref__", "_handled", "_id", "_ok", "_reactions", "_traceback", "_value")

    _ok: bool | None  # None while pending
    _value: Any
    _traceback: TracebackType | None  # of the rejection, since each raise extends the error's own
    _handled: bool
    _id: int  # of the browser's promise, which is made when something first waits; else 0
    _reactions: list[tuple[int, Reaction]] | None

    def __init__(
        self, executor: Callable[[Callable[..., None], Callable[[Any], None]], object]
    ) -> None:
        self._ok = self._value = self._reactions = None
        self._handled = False
        self._id = 0
        if not IN_BROWSER:
            require_browser("loop.Promise")
        if executor is no_executor:
            return
        if not callable(executor):
            raise not_callable("Promise", executor)
        undecided = [self]

        def resolve(value: object = None) -> None:
            if undecided:
                undecided.pop()._resolve(value)

        def reject(reason: object) -> None:
            if undecided:
                undecided.pop()._settle(False, reason)

        try:
            result = executor(resolve, reject)
            if type(result) is CoroutineType:
                spawn(result)
        except Exception as error:
            reject(error)

    @overload
    @staticmethod
    def resolve() -> Promise[None]: ...
    @overload
    @staticmethod
    def resolve(value: Awaitable[U]) -> Promise[U]: ...
    @overload
    @staticmethod
    def resolve(value: U) -> Promise[U]: ...
    @staticmethod
    def resolve(value: object = None) -> Promise[Any]:
        """A promise of `value`. A coroutine is spawned; an asyncio future costs a task."""
        if isinstance(value, Promise):
            return value
        if type(value) is CoroutineType:
            return spawn(value)
        promise: Promise[Any] = Promise(no_executor)
        if hasattr(type(value), "__await__"):
            promise._resolve(value)
        else:
            promise._ok = True
            promise._value = value
        return promise

    @staticmethod
    def reject(reason: object) -> Promise[Any]:
        """A promise that is rejected with `reason`."""
        promise: Promise[Any] = Promise(no_executor)
        promise._settle(False, reason)
        return promise

    @staticmethod
    def all(items: Iterable[Any]) -> Promise[list[Any]]:
        """A promise of all the results, in order, or of the first rejection."""
        promise: Promise[list[Any]] = Promise(no_executor)
        results: list[Any] = []
        left = 0

        def arrived(index: int, item: Promise[Any], _: object) -> None:
            nonlocal left
            if promise._ok is not None:
                return
            results[index] = item._value
            left -= 1
            if not item._ok:
                promise._settle(False, item._value)
            elif not left:
                promise._settle(True, results)

        for item in items:
            Promise.resolve(item)._react(partial(arrived, left), "all")
            results.append(None)
            left += 1
        if not left:
            promise._settle(True, results)
        return promise

    @staticmethod
    def call(target: Any, method: str, *args: object) -> Promise[Any]:
        """The promise of the JavaScript call `target[method](...args)`, with no task between."""
        promise: Promise[Any] = Promise(no_executor)
        arguments = None

        def settled(ok: bool, value: object) -> None:
            if arguments is not None:
                arguments.free()
            promise._settle(ok, value)

        promise._id = new_id()
        try:
            arguments = Arguments(args) if args else None
            found = queues.call(promise._id, target, method, arguments.array if arguments else None)
        except Exception as error:  # the API's own, or that of a Python callback which it called
            settled(False, error)
            return promise
        if not found:
            settled(True, None)
            raise TypeError(f"Promise.call: {target!r:.80} has no method {method!r}")
        js_promises[promise._id] = settled
        return promise

    def then(
        self,
        on_fulfilled: Callable[[T], Any] | None = None,
        on_rejected: Callable[[Any], Any] | None = None,
    ) -> Promise[Any]:
        """A promise of what the matching callback returns or raises."""
        if on_fulfilled is not None and not callable(on_fulfilled):
            raise not_callable("then", on_fulfilled)
        if on_rejected is not None and not callable(on_rejected):
            raise not_callable("then", on_rejected)
        derived: Promise[Any] = Promise(no_executor)
        context = copy_context()
        named = on_fulfilled or on_rejected  # what an observer is told

        def react(settled: Promise[T], _: object) -> None:
            callback = on_fulfilled if settled._ok else on_rejected
            if callback is not named and queues.observer is not None:
                queues.observer.skipping(rejected=not settled._ok)
            if callback is None:
                derived._settle(bool(settled._ok), settled._value)
                return
            try:
                result = context.run(callback, settled._value)
                if type(result) is CoroutineType:
                    result = context.run(spawn, result)
            except BaseException as error:
                derived._settle(False, error)
            else:
                derived._resolve(result)

        self._react(react, "then" if on_fulfilled else "catch", named)
        return derived

    def catch(self, on_rejected: Callable[[Any], Any]) -> Promise[Any]:
        """The same as `then(None, on_rejected)`."""
        if not callable(on_rejected):
            raise not_callable("catch", on_rejected)
        return self.then(None, on_rejected)

    def finally_(self, fn: Callable[[], object]) -> Promise[T]:
        """Call `fn` either way, wait for what it returns, and pass the outcome on."""
        if not callable(fn):
            raise not_callable("finally_", fn)

        def finally_(_: object) -> Promise[T]:
            passed_on: Promise[T] = Promise(no_executor)

            def after(done: Promise[Any], _: object) -> None:
                winner = self if done._ok else done
                passed_on._settle(bool(winner._ok), winner._value)

            Promise.resolve(fn())._react(after, "finally")
            return passed_on

        finally_.__name__ = getattr(fn, "__name__", "finally_")  # for an observer
        return self.then(finally_, finally_)

    def __await__(self) -> Generator[Any, None, T]:
        if asyncio.current_task() is None:
            yield self  # to spawn's driver
        else:
            future = asyncio.get_running_loop().create_future()
            self._react(partial(_wake, future), "await")
            yield from future
        if self._ok:
            return self._value  # type: ignore[no-any-return]
        if isinstance(self._value, BaseException):
            raise self._value.with_traceback(self._traceback)
        raise RuntimeError(f"The promise was rejected with {self._value!r}")

    def _react(self, reaction: Reaction, kind: str, fn: object = None) -> None:
        """Call `reaction` in a microtask, once this promise is settled."""
        job = new_id()
        self._handled = True
        if self._ok is not None:
            jobs[job] = partial(reaction, self)
            queues.afterSettled(job)
        else:
            # The reactions stay here until then, so a promise that never settles is collected.
            if self._reactions is None:
                self._reactions = []
                self._id = self._id or new_id()
            self._reactions.append((job, reaction))
            queues.afterPending(self._id, job)
        if queues.observer is not None:
            queues.observer.scheduled(job, kind, fn)
            if self._ok is not None:
                queues.observer.ready(job)

    def _resolve(self, value: object) -> None:
        if type(value) is CoroutineType:
            value = spawn(value)
        if value is self:
            self._settle(False, TypeError("A promise cannot be resolved with itself"))
        elif isinstance(value, Promise):  # one microtask to subscribe, and one for the result
            job = new_id()
            jobs[job] = lambda _: value._react(self._follow, "follow")
            queues.microtask(job)
            if queues.observer is not None:
                queues.observer.scheduled(job, "adopt", None)
        elif isinstance(value, asyncio.Future):
            value.add_done_callback(self._follow_future)
        elif hasattr(type(value), "__await__"):
            self._resolve(_awaited(value))
        else:
            self._settle(True, value)

    def _follow(self, other: Promise[Any], _: object) -> None:
        self._settle(bool(other._ok), other._value)

    def _follow_future(self, future: asyncio.Future[Any]) -> None:
        try:
            result = future.result()
        except BaseException as error:
            self._settle(False, error)
        else:
            self._resolve(result)

    def _settle(self, ok: bool, value: object) -> None:
        self._ok = ok
        self._value = value
        if self._id:
            queues.settle(self._id)
            for job, reaction in self._reactions or ():
                jobs[job] = partial(reaction, self)
                if queues.observer is not None:
                    queues.observer.ready(job)
            self._reactions = None
        if not ok:
            self._traceback = getattr(value, "__traceback__", None)
            if not self._handled:  # as in HTML, a handler may still come before the next task
                job = new_id()
                jobs[job] = self._report_if_unhandled
                queues.task(job)

    def _report_if_unhandled(self, _: object) -> None:
        if not self._handled:
            queues.reportRejection(format_error(self._value))

    def __repr__(self) -> str:
        if self._ok is None:
            return "<Promise pending>"
        return f"<Promise {'fulfilled' if self._ok else 'rejected'}: {self._value!r}>"

    def __del__(self) -> None:
        if reactions := getattr(self, "_reactions", None):
            queues.forget(self._id)
            free_iteratively(reactions)


async def _awaited(awaitable: Any) -> Any:
    return await awaitable


def _wake(future: asyncio.Future[None], *_: object) -> None:
    if not future.done():
        future.set_result(None)


class _Driver:
    """Steps a coroutine as JavaScript steps an async function."""

    __slots__ = ("context", "coroutine", "promise")

    def __init__(self, coroutine: Coroutine[Any, Any, Any]) -> None:
        self.coroutine = coroutine
        self.context = copy_context()
        self.promise: Promise[Any] = Promise(no_executor)

    def step(self, _settled: object = None, _: object = None) -> None:
        try:
            awaited = self.context.run(self.coroutine.send, None)
        except StopIteration as stop:
            self.promise._resolve(stop.value)
        except BaseException as error:
            if isinstance(error, RuntimeError) and "task" in str(error).lower():
                _explain_missing_task(error)
            self.promise._settle(False, error)
        else:
            if isinstance(awaited, Promise):
                awaited._react(self.step, "await", self.coroutine)
            elif awaited is None:  # asyncio.sleep(0)
                asyncio.get_running_loop().call_soon(self.step)
            elif asyncio.isfuture(awaited):
                awaited._asyncio_future_blocking = False
                awaited.add_done_callback(self.step)
            else:
                self.coroutine.close()
                self.promise._settle(False, TypeError(f"spawn cannot wait for {awaited!r}"))


def _explain_missing_task(error: RuntimeError) -> None:
    last = error.__traceback__
    while last is not None and last.tb_next is not None:
        last = last.tb_next
    if last is not None and last.tb_frame.f_globals.get("__package__") == "asyncio":
        error.add_note(
            "This needs an asyncio task, and a coroutine under loop.spawn has none. "
            "Give that part one: await asyncio.create_task(...)."
        )


def spawn(coroutine: Coroutine[Any, Any, T]) -> Promise[T]:
    """Start `coroutine` now, and resume it on microtasks, like a JavaScript async function."""
    if type(coroutine) is not CoroutineType and not isinstance(coroutine, Coroutine):
        hint = " Call it first: spawn(f())." if callable(coroutine) else ""
        raise TypeError(f"spawn needs a coroutine, and got {coroutine!r:.80}.{hint}")
    if not IN_BROWSER:
        coroutine.close()
        require_browser("loop.spawn")
    driver = _Driver(coroutine)
    # The first step must not take the caller's task for its own: a timeout would cancel that.
    task = asyncio.current_task()
    if task is not None:
        asyncio._leave_task(task.get_loop(), task)
    try:
        run_with_owner(None, driver.step)
    finally:
        if task is not None:
            asyncio._enter_task(task.get_loop(), task)
    return driver.promise


def spawned_coroutine(callback: object) -> Coroutine[Any, Any, Any] | None:
    """The coroutine that `callback` resumes, if `spawn` runs it."""
    driver = getattr(callback, "__self__", None)
    return driver.coroutine if type(driver) is _Driver else None
